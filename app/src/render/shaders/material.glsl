// Prepended to the fragment shaders that follow object.vert. It turns a material, with its images or
// its pattern, into a surface.

// The designer's imported images.
uniform sampler2DArray images;
// The built-in patterns. R is the brightness, GB the normal's X and Y, and A the cover of foliage
// or else the height.
uniform sampler2DArray patterns;
// 1 to tint each instance by its level of detail, and otherwise 0.
uniform float tints_levels;
// The first and the last column of pixels that the mesh may be drawn in, for a split screen.
uniform vec2 visible_columns;
// While meshes fade into each other, each is drawn where the dither lies between these.
uniform vec2 visible_dithers;
uniform float windows_lit;

in vec3 offset;
in vec3 vertex_normal;
// In repeats of the material's images.
in vec2 surface_uv;
// The square of the vertex's sRGB colour, and its alpha.
in vec4 vertex_tint;
// The colour in sRGB, and the opacity.
flat in vec4 base_colour;
// The layers of the colour, normal, roughness and emission images, counted from 1 with 0 for none.
flat in vec4 layers;
// The light that it gives off. If W is not 0, the surface is lit by that much white light alone.
flat in vec4 own_light;
// Metal, roughness, the alpha cut-off (below 0 if alpha does not count), and 1 if it is two-sided.
flat in vec4 finish;
// How U and V wrap, the index of the pattern, and the pattern's polish.
flat in vec4 sampling;
// The span of its images, its kind of surface, how much the weather has blotched it, and how it
// wears underfoot.
flat in vec4 traits;
flat in int level_of_detail;
flat in int is_indoors;

const float WRAP_CLAMP = 1.0;
const float WRAP_MIRROR = 2.0;
// Keeps paving sharp where it is seen at a slant.
const float PATTERN_MIPMAP_BIAS = -0.6;

// In sRGB.
const vec3 LEVEL_TINTS[4] = vec3[](
    vec3(0.9, 0.35, 0.3),
    vec3(0.93, 0.8, 0.25),
    vec3(0.25, 0.77, 0.73),
    vec3(0.53, 0.42, 0.9)
);
const float LEVEL_TINT_STRENGTH = 0.8;

// The sizes of the blotches that hide a pattern's repeats.
const vec2 BLOTCH_SIZES = vec2(1.3, 5.7);

// Paving is what faces up within this height of the ground. Dust drifts over it in patches of these
// sizes. Between cobbles moss grows too, and rain lies in the dips.
const float WEAR_MOSSY = 2.0;
const float PAVING_HEIGHT = 0.45;
const vec3 WEAR_SIZES = vec3(6.3, 1.9, 0.45);
const vec3 DUST = vec3(0.66, 0.56, 0.41);
const vec3 MOSS = vec3(0.4, 0.45, 0.24);
const vec3 PUDDLE_TINT = vec3(0.62, 0.62, 0.6);
// A smoother puddle would mirror the sky where walls stand.
const float PUDDLE_ROUGHNESS = 0.4;
// From farther off than this the wear would only be a speckle.
const vec2 WEAR_RANGES = vec2(50.0, 140.0);

// At night, windows are lit in patches of about a house's width, storey by storey.
const vec3 LAMPLIGHT = vec3(2.1, 1.1, 0.36);
const float LIT_PATCH_WIDTH = 5.0;
const float STOREY_HEIGHT = 3.0;
// Any step that makes the noise of one storey unrelated to the next one's.
const float NOISE_STEP_PER_STOREY = 17.0;
const float UNLIT_BELOW_NOISE = -0.14;
const float LIT_ABOVE_NOISE = 0.2;

// By day, the share of its colour that a lamp gives off, and what its glass does to the sunlight.
const float DAYTIME_GLOW = 0.12;
const vec3 UNLIT_LAMP = vec3(0.62, 0.7, 0.85);

// Near by, glass is wavy at this size, and the rooms behind it are light or dark at that one.
const vec2 PANE_SIZES = vec2(0.8, 2.3);
const float PANE_WAVINESS = 0.09;
const vec2 PANE_RANGES = vec2(40.0, 110.0);
const vec3 LIGHT_ROOM = vec3(0.62, 0.56, 0.44);

// The texture array repeats, so the other ways to wrap are done here.
float wrapped(float coordinate, float mode, float margin) {
    if (mode == WRAP_MIRROR) {
        coordinate = 1.0 - abs(mod(coordinate, 2.0) - 1.0);
    }
    return mode >= WRAP_CLAMP ? clamp(coordinate, margin, 1.0 - margin) : coordinate;
}

// Returns a texel of one of the material's images, or `otherwise` if it has no such image.
vec4 image_or(float layer, vec4 otherwise) {
#ifdef IMAGES
    float margin = 0.5 / float(textureSize(images, 0).x);
    vec2 uv = vec2(wrapped(surface_uv.x, sampling.x, margin), wrapped(surface_uv.y, sampling.y, margin));
    vec4 texel = texture(images, vec3(uv, layer - 1.0));
    return layer > 0.0 ? texel : otherwise;
#else
    return otherwise;
#endif
}

vec4 pattern_texel() {
    return texture(patterns, vec3(surface_uv, sampling.z), PATTERN_MIPMAP_BIAS);
}

// Returns what multiplies the material's colour and opacity.
vec4 base_texel(vec4 pattern) {
    return image_or(layers.x, vec4(pattern.rrr, int(traits.y) == KIND_LEAF ? pattern.a : 1.0));
}

float surface_alpha(vec4 texel) {
    return base_colour.a * vertex_tint.a * texel.a;
}

// Returns whether this pixel is a hole, or belongs to another mesh.
bool is_left_out(float alpha) {
    float dither = pixel_dither(ivec2(gl_FragCoord.xy));
    return alpha < finish.z || dither < visible_dithers.x || dither >= visible_dithers.y
        || gl_FragCoord.x < visible_columns.x || gl_FragCoord.x > visible_columns.y;
}

// Applies a normal map with no stored tangents. The directions in which U and V grow come from
// screen-space derivatives, as in Schueler's cotangent frame.
vec3 mapped_normal(vec3 normal, vec3 in_tangent_space) {
    vec3 face = cross(dFdx(offset), dFdy(offset));
    vec3 across = cross(dFdy(offset), face);
    vec3 down = cross(face, dFdx(offset));
    vec3 along_u = across * dFdx(surface_uv.x) + down * dFdy(surface_uv.x);
    vec3 along_v = across * dFdx(surface_uv.y) + down * dFdy(surface_uv.y);
    float largest = max(length(along_u * 1e8), length(along_v * 1e8)) * 1e-8;

    vec3 sideways = (along_u * in_tangent_space.x + along_v * in_tangent_space.y) / max(largest, 1e-27);
    vec3 mapped = normalize(sideways + normal * in_tangent_space.z);
    // The back of a two-sided triangle is drawn as a triangle of its own, with the same normals.
    return finish.w > 0.0 && dot(face, normal) < 0.0 ? -mapped : mapped;
}

vec3 window_light(vec3 position) {
    float storey = floor((position.y - ground_height(position.xz)) / STOREY_HEIGHT);
    float noise = value_noise(position.xz / LIT_PATCH_WIDTH + storey * NOISE_STEP_PER_STOREY);
    return LAMPLIGHT * windows_lit * ramp(UNLIT_BELOW_NOISE, LIT_ABOVE_NOISE, noise);
}

// Keeps a row of windows from being the same flat colour.
void vary_glass(inout Surface surface, vec3 position) {
    float share = ramp(PANE_RANGES.y, PANE_RANGES.x, length(offset));
    vec2 place = vec2(position.x + 0.8 * position.z, position.y);
    vec3 wave = sloped_noise(place / PANE_SIZES.x);
    float room = value_noise(place / PANE_SIZES.y + 9.0) + 0.3 * wave.x;
    surface.colour *= 1.0 - 0.5 * share * ramp(0.0, -0.25, room);
    surface.colour = mix(surface.colour, LIGHT_ROOM, 0.5 * share * ramp(0.1, 0.3, room));
    surface.normal = normalize(surface.normal + share * PANE_WAVINESS * wave.yzy);
}

float blotches(vec3 position) {
    vec2 place = position.xz + position.y * vec2(0.53, -0.37);
    return traits.z * (value_noise(place / BLOTCH_SIZES.x) + value_noise(OCTAVE_TURN * place / BLOTCH_SIZES.y));
}

// Fills the joints of paving, whose stones stand `height` high, from 0 to 1.
void add_wear(inout Surface surface, vec3 position, float height) {
    float share = ramp(0.9, 0.97, normalize(vertex_normal).y) * ramp(WEAR_RANGES.y, WEAR_RANGES.x, length(offset));
    if (share <= 0.0 || position.y > ground_height(position.xz) + PAVING_HEIGHT) {
        return;
    }
    vec2 point = OCTAVE_TURN * position.xz;
    float grain = 0.45 * value_noise(point / WEAR_SIZES.y) + 0.2 * value_noise(position.xz / WEAR_SIZES.z);
    float drift = value_noise(point / WEAR_SIZES.x) + grain;
    float dust = share * ramp(0.0, 0.25, 0.3 + 1.7 * drift - height);
    surface.colour = mix(surface.colour, DUST * (1.0 + 0.3 * grain), 0.85 * dust);
    float levelled = 0.8 * dust;

    if (traits.w == WEAR_MOSSY) {
        float damp = value_noise(position.xz / WEAR_SIZES.x + 40.0) + grain;
        surface.colour = mix(surface.colour, MOSS, 0.8 * share * ramp(0.0, 0.2, min(2.2 * damp, 0.58) - height));
        float is_level = ramp(0.996, 0.999, normalize(vertex_normal).y);
        float puddle = share * is_level * ramp(0.0, 0.12, -4.0 * drift - 1.0 - height);
        surface.colour *= mix(vec3(1.0), PUDDLE_TINT, max(puddle, 0.5 * share * ramp(-0.2, -0.45, drift)));
        surface.roughness = mix(surface.roughness, PUDDLE_ROUGHNESS, puddle);
        levelled = max(levelled, puddle);
    }
    surface.normal = normalize(mix(surface.normal, normalize(vertex_normal), levelled));
}

Surface material_surface(vec4 pattern, vec4 texel) {
    vec3 position = eye + offset;
    vec3 colour = base_colour.rgb * texel.rgb * sqrt(vertex_tint.rgb) * (1.0 + blotches(position));
    vec3 tint = LEVEL_TINTS[min(level_of_detail, LEVEL_TINTS.length() - 1)];
    colour = mix(colour, tint, LEVEL_TINT_STRENGTH * tints_levels);

    vec3 relief = image_or(layers.y, vec4(pattern.gb, 1.0, 1.0)).rgb * 2.0 - 1.0;
    vec2 shine = finish.xy * image_or(layers.z, vec4(1.0, 1.0 - sampling.w * pattern.a, 1.0, 1.0)).bg;
    vec3 emission = own_light.rgb * to_linear(image_or(layers.w, vec4(1.0)).rgb);
    Surface surface = Surface(
        colour, mapped_normal(normalize(vertex_normal), relief), shine.y, shine.x, emission, int(traits.y)
    );

    if (is_indoors > 0) {
        surface.kind = KIND_INDOORS;
    } else if (traits.w > 0.0) {
        add_wear(surface, position, pattern.a);
    }
    if (surface.kind == KIND_GLASS) {
        vary_glass(surface, position);
        surface.emission += window_light(position);
    }
    if (own_light.w > 0.0) {
        // What is unlit keeps its colour at every hour, but by day a lamp outside is all but out.
        float is_out = own_light.w > 1.0 && is_indoors == 0 ? 1.0 - windows_lit : 0.0;
        vec3 light = to_linear(colour) * mix(own_light.w, DAYTIME_GLOW, is_out);
        surface = Surface(colour * UNLIT_LAMP * is_out, surface.normal, 1.0, 0.0, light, KIND_LEAF);
    }
    return surface;
}
