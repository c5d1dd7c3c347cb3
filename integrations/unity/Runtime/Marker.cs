using UnityEngine;

namespace Worldloom
{
    /// <summary>A marker, an area or a path that the designer put in the world for a game's logic.</summary>
    public sealed class Marker : MonoBehaviour
    {
        public string id;
        public string type;
        public string[] tags;
        [TextArea] public string propertiesJson;
        [Tooltip("An area's corners or a path's points, measured from this object.")]
        public Vector3[] points;
    }
}
