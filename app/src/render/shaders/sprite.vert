// A rectangle on the screen that covers a ball in the world: a lamp's reach, or a puff of spray.

// From -1 to 1.
in vec2 corner;
// The ball's centre in the world, and its radius.
in vec4 ball;
in vec4 ball_colour;
// The heights between which a lamp in a room shines. Out of doors the second is the lower.
in vec2 ball_storey;

flat out vec3 centre_offset;
flat out float radius;
flat out vec4 colour;
flat out vec2 storey;

const float MIN_RANGE = 0.01;

void main() {
    centre_offset = ball.xyz - eye;
    radius = ball.w;
    colour = ball_colour;
    storey = ball_storey;

    float range = dot(centre_offset, ray_forward);
    vec2 side = vec2(dot(centre_offset, normalize(ray_right)), dot(centre_offset, normalize(ray_up))) + corner * radius;
    // The side of the box around the ball looks farthest out at one of its two ends.
    vec2 ends = max(vec2(range - radius, range + radius), MIN_RANGE);
    vec2 slope = corner * max(corner * side / ends.x, corner * side / ends.y);
    vec2 ndc = clamp(slope / vec2(length(ray_right), length(ray_up)), -1.0, 1.0);
    gl_Position = vec4(range + radius > 0.0 ? ndc : vec2(0.0), 0.0, 1.0);
}
