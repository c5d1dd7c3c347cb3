# Made by Worldloom. A player on foot: click to look round, W A S D to walk, Shift to run, Space to
# jump, F to fly, and Escape to get the pointer back.
extends CharacterBody3D

const WALKING_SPEED: float = 3.0
const FLYING_SPEED: float = 40.0
const HURRY: float = 3.0
const JUMPING_SPEED: float = 4.5
const GRAVITY: float = 9.8
const RADIANS_PER_PIXEL: float = 0.003
const MAX_PITCH: float = 1.55

var is_flying: bool = false

@onready var eyes: Camera3D = $Eyes


func _unhandled_input(event: InputEvent) -> void:
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	var key: InputEventKey = event as InputEventKey
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif motion != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-motion.relative.x * RADIANS_PER_PIXEL)
		var pitch: float = eyes.rotation.x - motion.relative.y * RADIANS_PER_PIXEL
		eyes.rotation.x = clampf(pitch, -MAX_PITCH, MAX_PITCH)
	elif key != null and key.pressed and not key.echo:
		if key.physical_keycode == KEY_ESCAPE:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		elif key.physical_keycode == KEY_F:
			is_flying = not is_flying


func _physics_process(seconds: float) -> void:
	var wish: Vector3 = Vector3(_held(KEY_D) - _held(KEY_A), 0.0, _held(KEY_S) - _held(KEY_W))
	wish = wish.normalized() * lerpf(1.0, HURRY, _held(KEY_SHIFT))
	if is_flying:
		velocity = eyes.global_basis * wish * FLYING_SPEED
	else:
		var rising: float = velocity.y - GRAVITY * seconds
		if is_on_floor():
			rising = JUMPING_SPEED * _held(KEY_SPACE)
		velocity = global_basis * wish * WALKING_SPEED + Vector3.UP * rising
	move_and_slide()


func _held(code: Key) -> float:
	return 1.0 if Input.is_physical_key_pressed(code) else 0.0
