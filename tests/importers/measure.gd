# Prints the triangle count and the bounds of the scene that Godot imported, for compare.py.
extends SceneTree

var triangles: int = 0
var bounds: AABB = AABB()


func _init() -> void:
	measure(load("res://world.glb").instance(), Transform())
	var low: Vector3 = bounds.position
	var high: Vector3 = bounds.end
	print("MEASURED ", to_json([triangles, [low.x, low.y, low.z, high.x, high.y, high.z]]))
	quit()


func measure(node: Node, parent_transform: Transform) -> void:
	var to_world: Transform = parent_transform
	if node is Spatial:
		to_world = parent_transform * node.transform
	if node is MeshInstance:
		var corners: PoolVector3Array = node.mesh.get_faces()
		if triangles == 0:
			bounds = AABB(to_world.xform(corners[0]), Vector3())
		triangles += corners.size() / 3
		for corner in corners:
			bounds = bounds.expand(to_world.xform(corner))
	for child in node.get_children():
		measure(child, to_world)
