# Prints the triangles and the bounds of the scene that Godot imported.
extends SceneTree

var triangles: int = 0
var bounds: AABB = AABB()


func _init() -> void:
	measure(load("res://world.glb").instance(), Transform())
	var low: Vector3 = bounds.position
	var high: Vector3 = bounds.end
	print("MEASURED ", to_json([triangles, [low.x, low.y, low.z, high.x, high.y, high.z]]))
	quit()


func measure(node: Node, outer: Transform) -> void:
	var place: Transform = outer * node.transform if node is Spatial else outer
	if node is MeshInstance:
		var corners: PoolVector3Array = node.mesh.get_faces()
		if triangles == 0:
			bounds = AABB(place.xform(corners[0]), Vector3())
		triangles += corners.size() / 3
		for corner in corners:
			bounds = bounds.expand(place.xform(corner))
	for child in node.get_children():
		measure(child, place)
