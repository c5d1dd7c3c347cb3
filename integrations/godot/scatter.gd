# Made by Worldloom. Deals the copies of one mesh among its levels of detail, as the camera moves.
#
# Each child is a MultiMeshInstance3D, with its level in its metadata. The last starts with all the
# copies, cell after cell.
extends Node3D

const FLOATS_PER_COPY: int = 12
# Each of these nodes takes its turn once in this many frames, if the camera has moved this far.
const FRAMES_PER_TURN: int = 30
const EYE_TOLERANCE_M: float = 12.0

# The distances from a cell's centre at which it switches to each coarser level.
@export var switches_m: PackedFloat32Array
@export var cell_centres: PackedVector3Array
# For each cell, how many copies there are up to its end.
@export var cell_ends: PackedInt32Array

var copies: PackedFloat32Array
var last_eye: Vector3 = Vector3.INF


func _ready() -> void:
	var last: MultiMeshInstance3D = get_child(-1) as MultiMeshInstance3D
	copies = last.multimesh.buffer


func _process(_seconds: float) -> void:
	var camera: Camera3D = get_viewport().get_camera_3d()
	if camera == null or (Engine.get_process_frames() + get_index()) % FRAMES_PER_TURN != 0:
		return
	var eye: Vector3 = to_local(camera.global_position)
	if eye.distance_to(last_eye) < EYE_TOLERANCE_M:
		return
	last_eye = eye

	var levels: PackedInt32Array = PackedInt32Array()
	for centre: Vector3 in cell_centres:
		levels.append(switches_m.bsearch(centre.distance_to(eye)))
	for child: Node in get_children():
		var drawn: MultiMeshInstance3D = child as MultiMeshInstance3D
		_fill(drawn.multimesh, levels, drawn.get_meta("level"))


func _fill(multimesh: MultiMesh, levels: PackedInt32Array, level: int) -> void:
	var chosen: PackedFloat32Array = PackedFloat32Array()
	var cell: int = levels.find(level)
	while cell >= 0:
		var start: int = 0 if cell == 0 else cell_ends[cell - 1]
		chosen.append_array(copies.slice(start * FLOATS_PER_COPY, cell_ends[cell] * FLOATS_PER_COPY))
		cell = levels.find(level, cell + 1)
	multimesh.instance_count = roundi(chosen.size() / float(FLOATS_PER_COPY))
	if not chosen.is_empty():
		multimesh.buffer = chosen
