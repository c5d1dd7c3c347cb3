// Shades a puff of spray at the foot of a fall.

flat in vec3 centre_offset;
flat in float radius;
// Alpha is its opacity in the middle.
flat in vec4 colour;

out vec4 frag_colour;

const float WISPS_ACROSS = 2.2;
const float RISING_SPEED = 0.5;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 direction = normalize(ray_at(pixel));
    vec3 nearest = direction * dot(centre_offset, direction);
    vec3 from_centre = (nearest - centre_offset) / radius;

    vec3 place = (eye + nearest) / radius * WISPS_ACROSS - UP * RISING_SPEED * seconds;
    vec2 on_puff = vec2(place.x + place.z, place.y);
    float wisps = value_noise(on_puff) + 0.5 * value_noise(OCTAVE_TURN * on_puff * 2.7);
    float thickness = ramp(1.0, 0.0, length(from_centre)) * (0.8 + wisps);
    float in_front = ramp(-0.8 * radius, 0.6 * radius, length(offset_at(pixel)) - length(nearest));

    vec3 light = ambient_light(UP) + 0.4 * sunlight * sample_grid(ground_light, (eye + nearest).xz).b;
    frag_colour = vec4(through_haze(colour.rgb * light, nearest), clamp(colour.a * thickness * in_front, 0.0, 1.0));
}
