// The shading of water. The sea, the lakes and the rivers all go through it, and each replaces the
// pixel rather than blending over it. Where two overlap the deeper one is kept, so no seam shows.

// The lit picture without its water.
uniform sampler2D dry_picture;
// How many steps a mirrored ray takes in search of the banks. With 0, only the sky is mirrored.
uniform int mirror_steps;

out vec4 frag_colour;

// One point of a water's surface.
struct Water {
    vec3 offset;
    vec3 normal;
    float depth;
    // From 0 to 1.
    float foam;
    // About how many metres the pixel covers.
    float footprint;
};

// The share of red, green and blue that a metre of water takes, and the colour that it gives back.
const vec3 SEA_ABSORPTION = vec3(0.4, 0.125, 0.105);
const vec3 FRESH_ABSORPTION = vec3(0.8, 0.5, 0.52);
const vec3 SHALLOW_COLOUR = vec3(0.012, 0.17, 0.17);
const vec3 FRESH_COLOUR = vec3(0.018, 0.085, 0.085);
const vec3 DEEP_COLOUR = vec3(0.006, 0.052, 0.125);
const float DEEP_DEPTH = 22.0;
// Water is salt at the sea's level and fresh from this far above it, whichever mesh draws it.
const float FRESH_HEIGHT = 2.5;

// Reefs are patches of these sizes. They begin and are commonest at these depths.
const vec4 REEF_SIZES = vec4(190.0, 58.0, 19.0, 5.5);
const vec2 REEF_DEPTHS = vec2(0.2, 2.0);
const float REEF_RARITY = 0.9;
const vec3 REEF_TINT = vec3(0.36, 0.36, 0.38);
const float REEF_DEEPENING = 0.55;

// Each octave of waves is this many times as long as the last.
const float SHORTEST_WAVE = 0.35;
const float WAVE_STEP = 3.1;
const int WAVE_OCTAVES = 5;
const float WAVE_FALLOFF = 0.72;
const float SEA_WAVE_SLOPE = 0.1;
const float FRESH_WAVE_SLOPE = 0.014;
const float WAVE_SPEED = 0.35;

// Schlick's approximation: what is mirrored from straight above, and what a grazing view adds.
const float MIN_REFLECTANCE = 0.035;
const float GRAZING_REFLECTANCE = 0.75;
// Waves that are too small to see make the water rougher instead.
const vec2 NEAR_AND_FAR_ROUGHNESS = vec2(0.12, 0.34);
// How much longer each step of a mirrored ray is than the last.
const float MIRROR_STEP_GROWTH = 1.42;

// Surf comes in lines, from this depth to the shore.
const float SURF_DEPTH = 1.0;
const float SURF_LINES = 2.3;
const float EDGE_DEPTH = 0.07;
const float FOAM_ALBEDO = 0.8;

// Far ground may be a pixel or two too high, so water shows through it by this share of the range.
const float GROUND_TOLERANCE = 0.01;
const float MAX_STORED_RANGE = 6e4;

float saltiness(vec3 position) {
    return ramp(sea_level + FRESH_HEIGHT, sea_level + 0.1, position.y);
}

// Returns the slope of the waves that the wind raises.
vec2 wave_slope(vec3 position, float footprint) {
    vec2 slope = vec2(0.0);
    float size = SHORTEST_WAVE;
    float height = 1.0;
    mat2 turn = OCTAVE_TURN;
    for (int octave = 0; octave < WAVE_OCTAVES; octave++) {
        vec2 point = turn * position.xz / size * vec2(1.0, 0.55) + seconds * WAVE_SPEED / sqrt(size);
        slope += sloped_noise(point).yz * vec2(1.0, 0.55) * turn * resolved(size, 2.0 * footprint) * height;
        height *= WAVE_FALLOFF;
        size *= WAVE_STEP;
        turn = OCTAVE_TURN * turn;
    }
    return slope * mix(FRESH_WAVE_SLOPE, SEA_WAVE_SLOPE, saltiness(position));
}

// Breaks a share of foam up into lace.
float lace(float foam, vec2 point, float footprint) {
    float noise = value_noise(point * 7.0) * resolved(0.14, footprint)
        + value_noise(OCTAVE_TURN * point * 1.9) * resolved(0.5, footprint);
    return mix(foam, ramp(0.3, 0.62, foam + 0.55 * noise * min(4.0 * foam, 1.0)), resolved(0.5, footprint));
}

float surf(vec3 position, float depth, float footprint) {
    float noise = value_noise(position.xz / 9.0) + 0.4 * value_noise(OCTAVE_TURN * position.xz / 2.3);
    float nearness = clamp(1.0 - depth / SURF_DEPTH, 0.0, 1.0);
    float lines = 0.5 + 0.5 * sin(2.0 * PI * (nearness * SURF_LINES + noise) - seconds);
    float breaking = nearness * lines * (0.62 + 0.7 * noise) + 0.5 * ramp(0.82, 1.0, nearness);
    // Over flats there is no shore for waves to break on.
    float shelving = ramp(0.0, 0.03, length(ground_normal(position.xz).xz));
    return lace(breaking * shelving * saltiness(position), position.xz, footprint);
}

// Returns what a ray from the water meets: whatever of the picture lies in its way, or else the sky.
vec3 mirrored(vec3 offset, vec3 direction, float footprint, float dither) {
    vec3 sky = clear_sky(direction);
    // From afar, the waves blur the clouds away.
    vec3 colour = mix(sky, behind_clouds(sky, direction, 3), resolved(1.0, footprint));
    vec2 size = vec2(textureSize(ranges, 0));
    float travelled = (0.15 + 0.004 * length(offset)) * pow(MIRROR_STEP_GROWTH, dither);
    for (int step_index = 0; step_index < mirror_steps; step_index++) {
        travelled *= MIRROR_STEP_GROWTH;
        vec4 clip = clip_from_offset * vec4(offset + direction * travelled, 1.0);
        // A ray that leaves by a side is held there, since what lies just beyond is mostly the same.
        vec2 ndc = vec2(clamp(clip.x / clip.w, -0.999, 0.999), clip.y / clip.w);
        float to_edge = 1.0 - abs(ndc.y);
        if (to_edge < 0.0 || clip.w < 0.0) {
            break;
        }
        ivec2 pixel = ivec2((ndc * 0.5 + 0.5) * size);
        float behind = clip.w - range_at(pixel);
        if (behind > 0.0 && behind < 0.6 * travelled) {
            return mix(colour, texelFetch(dry_picture, pixel, 0).rgb, ramp(0.0, 0.03, to_edge));
        }
    }
    return colour;
}

// Returns how much of the sea's bed is reef, from 0 to 1.
float reef_at(vec3 position, float depth, float footprint) {
    vec2 point = position.xz;
    float noise = 0.0;
    float amplitude = 1.0;
    for (int octave = 0; octave < 4; octave++) {
        point = OCTAVE_TURN * point + 71.0;
        noise += value_noise(point / REEF_SIZES[octave]) * amplitude * resolved(REEF_SIZES[octave], 0.7 * footprint);
        amplitude *= 0.78;
    }
    return ramp(0.0, 0.1, noise - REEF_RARITY * ramp(REEF_DEPTHS.y, REEF_DEPTHS.x, depth) - 0.05);
}

// Returns the light that comes up out of the water: its bed, and its own body.
vec3 from_below(Water water, vec3 bed, vec3 light) {
    float salt = saltiness(eye + water.offset);
    // Light goes down to the bed and comes back, and farther at a slant.
    float path = water.depth * (2.6 - abs(normalize(water.offset).y));
    vec3 transmitted = exp(-path * mix(FRESH_ABSORPTION, SEA_ABSORPTION, salt));
    vec3 body = mix(mix(FRESH_COLOUR, SHALLOW_COLOUR, salt), DEEP_COLOUR, ramp(0.0, DEEP_DEPTH, water.depth));
    if (salt > 0.0 && water.depth < DEEP_DEPTH) {
        float reef = salt * reef_at(eye + water.offset, water.depth, water.footprint);
        bed *= mix(vec3(1.0), REEF_TINT, reef);
        body = mix(body, DEEP_COLOUR, REEF_DEEPENING * reef);
    }
    return mix(through_haze(body * light, water.offset), bed, transmitted);
}

// Draws the water, unless something hides it. It shows through ground that stands up to `burial`
// above it.
void draw_water(Water water, float burial) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float range = dot(water.offset, ray_forward);
    vec3 to_eye = -normalize(water.offset);
    float behind = range_at(pixel) - range;
    if (kind_at(pixel) == KIND_GROUND) {
        behind += GROUND_TOLERANCE * range + burial / max(abs(dot(to_eye, water.normal)), 0.2);
    } else {
        // A hull or a pier makes its own shallows.
        water.depth = min(water.depth, behind * max(abs(to_eye.y), 0.25) * 2.0);
    }
    if (behind <= 0.0 || water.depth <= 0.0) {
        discard;
    }

    float dither = pixel_dither(pixel);
    float sun_fraction = sun_visibility(water.offset, UP, dither);
    vec3 light = ambient_light(UP) + sunlight * to_sun.y * mix(0.35, 1.0, sun_fraction);
    vec3 bed = texelFetch(dry_picture, pixel, 0).rgb;
    vec3 colour = from_below(water, bed, light);

    // A wave may mirror a ray downwards, where there is no sky.
    vec3 direction = reflect(-to_eye, water.normal);
    direction.y = abs(direction.y);
    float grazing = pow(1.0 - clamp(dot(to_eye, water.normal), 0.0, 1.0), 5.0);
    float mirroring = MIN_REFLECTANCE + GRAZING_REFLECTANCE * grazing;
    colour = mix(colour, mirrored(water.offset, direction, water.footprint, dither), mirroring);
    float roughness = mix(NEAR_AND_FAR_ROUGHNESS.y, NEAR_AND_FAR_ROUGHNESS.x, resolved(1.0, water.footprint));
    colour += sunlight * sun_fraction * min(0.02 * glint(water.normal, roughness, to_sun, to_eye), MAX_GLINT);

    float foam = max(water.foam, surf(eye + water.offset, water.depth, water.footprint));
    colour = mix(colour, through_haze(FOAM_ALBEDO * light, water.offset), foam);
    frag_colour = vec4(mix(bed, colour, ramp(0.0, EDGE_DEPTH, water.depth)), min(range, MAX_STORED_RANGE));
    // Depth counts as nearness, by too little to show through other water.
    gl_FragDepth = (log2(range + 1.0) + 1.0 - 0.05 * water.depth / (water.depth + 3.0)) / 32.0;
}

float water_footprint(vec3 offset) {
    vec2 sides = vec2(length(dFdx(offset)), length(dFdy(offset)));
    return max(sqrt(sides.x * sides.y), 1e-5);
}
