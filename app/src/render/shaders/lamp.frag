// Adds one lamp's light to the surfaces within its reach. Lamps cast no shadows, so one in a room
// lights only what is indoors on its storey, and one outside lights nothing indoors.

flat in vec3 centre_offset;
flat in float radius;
// Its light on a surface one metre away.
flat in vec4 colour;
flat in vec2 storey;

out vec4 frag_colour;

// Softens the hot spot beside a lamp, as if its flame were this far across, squared.
const float FLAME_AREA = 3.0;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 offset = offset_at(pixel);
    bool is_in_room = storey.x < storey.y;
    float height = eye.y + offset.y;
    if (is_in_room != (kind_at(pixel) == KIND_INDOORS) || is_in_room && (height < storey.x || height > storey.y)) {
        discard;
    }
    vec3 to_lamp = centre_offset - offset;
    float distance_away = length(to_lamp);
    float falloff = ramp(radius, 0.4 * radius, distance_away) / (distance_away * distance_away + FLAME_AREA);
    vec3 share = response(surface_at(pixel), to_lamp / distance_away, -normalize(offset));
    frag_colour = vec4(distance_away < radius ? share * colour.rgb * falloff : vec3(0.0), 0.0);
}
