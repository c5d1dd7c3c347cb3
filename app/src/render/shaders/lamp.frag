// Adds one lamp's light to the surfaces within its reach. Lamps cast no shadows.

flat in vec3 centre_offset;
flat in float radius;
// Its light on a surface one metre away.
flat in vec4 colour;

out vec4 frag_colour;

// Softens the hot spot beside a lamp, as if its flame were this far across, squared.
const float FLAME_AREA = 3.0;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 offset = offset_at(pixel);
    vec3 to_lamp = centre_offset - offset;
    float distance_away = length(to_lamp);
    float falloff = ramp(radius, 0.4 * radius, distance_away) / (distance_away * distance_away + FLAME_AREA);
    vec3 share = response(surface_at(pixel), to_lamp / distance_away, -normalize(offset));
    frag_colour = vec4(distance_away < radius ? share * colour.rgb * falloff * night : vec3(0.0), 0.0);
}
