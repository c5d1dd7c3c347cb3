// Keeps the ground's surface. Its colour, normal and materials come from textures over the whole
// world, so it looks the same however its mesh is refined.
//
// The two heaviest layers at a point are blended by height: whichever stands higher there shows.
// With PLAIN, only the heaviest is drawn, at one size and from above.

const int MAX_LAYERS = 16;
const float CRAGS = 1.0;
const float MEADOW = 2.0;
const float DUNES = 3.0;
const vec3 EAST = vec3(1.0, 0.0, 0.0);
const vec3 NORTH = vec3(0.0, 0.0, -1.0);

// The weights of four layers in each of its own.
uniform sampler2DArray layer_weights;
// For each layer, a coarse map of the colour that it has where it lies alone.
uniform sampler2DArray layer_tints;
// For each layer, its picture over twice that picture's mean.
uniform sampler2DArray layer_colours;
// RG is the normal's X and Y, B the brightness over twice its mean, and A the height.
uniform sampler2DArray layer_reliefs;
// For each layer: the span of its picture, its terrain, and how hard its edges are.
uniform vec3 layer_looks[MAX_LAYERS];
// The layers of banks and of verges: the colour in RGB, and in W the index or else -1.
uniform vec4 bank_layer;
uniform vec4 verge_layer;
// An image that repeats every `detail_span` metres.
uniform sampler2D ground_detail;
uniform float detail_span;
uniform float detail_strength;

in vec3 offset;

// Past the last mipmap of any texture, which is its mean.
const float SMALLEST_MIPMAP = 16.0;
const float MIN_DETAIL_MEAN = 0.02;

// A relief is laid again this many times larger, and on rock once more. That hides its repeats, and
// gives the middle distance a grain.
const float RELIEF_STEP = 6.7;
const float SOFT_ECHO_STRENGTH = 0.55;
const float ROCK_ECHO_STRENGTH = 1.25;

// Noise of these sizes breaks up the edge between two layers.
const vec3 EDGE_NOISE_SIZES = vec3(1.7, 6.1, 19.0);
const float EDGE_NOISE_STRENGTH = 0.55;
// The difference in height over which a soft layer gives way to another, and a hard one.
const vec2 EDGE_WIDTHS = vec2(0.4, 0.05);

// How far a bank and a verge reach from their edges, and how far noise moves that.
const float BANK_WIDTH = 0.7;
const float VERGE_WIDTH = 0.7;
const float VERGE_WANDER = 3.2;
const vec3 BANK_TINT = vec3(1.22, 1.17, 1.05);
// Each is this much the colour of its layer, and otherwise that of the land.
const float BANK_OPACITY = 0.8;
const float VERGE_OPACITY = 0.6;

// The sea leaves the shore dark and shiny to this height.
const float WET_HEIGHT = 0.45;
const float WET_BRIGHTNESS = 0.84;
const float WET_ROUGHNESS = 0.45;

struct Layer {
    int index;
    float weight;
};

// Finds the two heaviest layers. The third's weight is taken from both, so that nothing jumps
// where it becomes the second.
void heaviest_layers(vec2 uv, float mipmap, out Layer first, out Layer second) {
    first = Layer(0, 0.0);
    second = Layer(0, 0.0);
    float third = 0.0;
    for (int group = 0; group < textureSize(layer_weights, 0).z; group++) {
        vec4 weights = textureLod(layer_weights, vec3(uv, group), mipmap);
        for (int channel = 0; channel < 4; channel++) {
            Layer layer = Layer(4 * group + channel, weights[channel]);
            third = max(third, min(second.weight, layer.weight));
            if (layer.weight > first.weight) {
                second = first;
                first = layer;
            } else if (layer.weight > second.weight) {
                second = layer;
            }
        }
    }
    first.weight -= third - 1e-4;
    second.weight -= third;
}

vec4 sample_tile(sampler2DArray tiles, int layer, vec2 metres, float span, float footprint) {
    float mipmap = log2(footprint / span * float(textureSize(tiles, 0).x));
    return textureLod(tiles, vec3(metres / span, layer), mipmap);
}

// Lays a layer's picture and reliefs on the plane that has the axes `right` and `up`.
Texel project_layer(int layer, Place place, vec3 right, vec3 up) {
    vec3 look = layer_looks[layer];
    float span = look.x;
    vec2 metres = vec2(dot(place.position, right), dot(place.position, up));
    vec4 relief = sample_tile(layer_reliefs, layer, metres, span, place.footprint);
    vec3 factor = 2.0 * sample_tile(layer_colours, layer, metres, span, place.footprint).rgb;
    vec2 slope = 2.0 * relief.rg - 1.0;
    float height = relief.a;
#ifndef PLAIN
    bool is_rock = look.y == CRAGS;
    float strength = is_rock ? ROCK_ECHO_STRENGTH : SOFT_ECHO_STRENGTH;
    // Rock keeps its beds level, and any other layer is turned.
    mat2 turn = is_rock ? mat2(-1.0, 0.0, 0.0, 1.0) : OCTAVE_TURN;
    mat2 turned = mat2(1.0);
    for (int echo = 0; echo < (is_rock ? 2 : 1); echo++) {
        span *= RELIEF_STEP;
        turned = turn * turned;
        relief = sample_tile(layer_reliefs, layer, turned * metres, span, place.footprint);
        // From near by an echo would be a blur.
        float shown = strength * ramp(0.15, 1.2, place.footprint / span * float(textureSize(layer_reliefs, 0).x));
        factor *= mix(1.0, 2.0 * relief.b, shown);
        slope += (2.0 * relief.rg - 1.0) * turned * shown;
        height += (relief.a - 0.5) * strength;
    }
#endif
    return Texel(factor, right * slope.x + up * slope.y, height);
}

// Lays a layer on the ground from three sides, each as far as the ground faces it.
Texel sample_layer(int layer, Place place) {
#ifdef PLAIN
    vec3 shares = UP;
    int side_count = 1;
#else
    vec3 shares = max(abs(place.normal) - 0.45, 0.0);
    shares *= shares / dot(shares, shares);
    int side_count = shares.y < 1.0 ? 3 : 1;
#endif
    Texel sum = Texel(vec3(0.0), vec3(0.0), 0.0);
    for (int side = 0; side < side_count; side++) {
        float share = side == 0 ? shares.y : side == 1 ? shares.x : shares.z;
        Texel texel = project_layer(layer, place, side == 1 ? NORTH : EAST, side == 0 ? NORTH : UP);
        sum = Texel(sum.factor + share * texel.factor, sum.tilt + share * texel.tilt, sum.height + share * texel.height);
    }
    return sum;
}

float edge_noise(int layer, Place place) {
    vec2 point = place.position.xz + 0.6 * place.position.y + float(layer) * 37.0;
    float sum = 0.0;
    for (int octave = 0; octave < 3; octave++) {
        point = OCTAVE_TURN * point;
        sum += value_noise(point / EDGE_NOISE_SIZES[octave]) * resolved(EDGE_NOISE_SIZES[octave], place.footprint);
    }
    return EDGE_NOISE_STRENGTH * sum;
}

// Blends the second layer over the first, and takes the map's blurred `colour` to that of whichever
// shows.
Texel blend_layers(Layer first, Layer second, Place place, inout vec3 colour) {
    Texel under = sample_layer(first.index, place);
#ifdef PLAIN
    return under;
#else
    Texel over = sample_layer(second.index, place);
    float share = second.weight / (first.weight + second.weight);
    float rise = over.height + edge_noise(second.index, place) - under.height - edge_noise(first.index, place);
    vec3 first_look = layer_looks[first.index];
    vec3 second_look = layer_looks[second.index];
    float width = mix(EDGE_WIDTHS.x, EDGE_WIDTHS.y, max(first_look.z, second_look.z));
    float shown = ramp(-width, width, 2.0 * share - 1.0 + rise * min(3.0 * share, 1.0));

    vec2 uv = map_uv(place.position.xz);
    vec3 contrast = textureLod(layer_tints, vec3(uv, second.index), 0.0).rgb
        - textureLod(layer_tints, vec3(uv, first.index), 0.0).rgb;
    colour += contrast * (shown - share) * (first.weight + second.weight);

    Texel texel = Texel(mix(under.factor, over.factor, shown), mix(under.tilt, over.tilt, shown), 0.0);
    const vec3 TERRAINS = vec3(CRAGS, MEADOW, DUNES);
    vec3 shares = mix(vec3(equal(first_look.yyy, TERRAINS)), vec3(equal(second_look.yyy, TERRAINS)), shown);
    if (shares.x > 0.0) {
        add_strata(texel, place, shares.x);
        add_crags(texel, place, shares.x);
    }
    if (shares.y > 0.0) {
        texel.factor *= mix(vec3(1.0), meadow(place.position.xz, place.footprint), shares.y);
    }
    if (shares.z > 0.0) {
        add_dunes(texel, place, shares.z);
    }
    return texel;
#endif
}

// Lays the bank of a river or a lake, or the worn verge of a road, over the land.
void add_verges(inout Texel texel, inout vec3 colour, Place place) {
    vec2 distances = verge_distances(place.position.xz);
    bool is_bank = distances.x < distances.y;
    vec4 layer = is_bank ? bank_layer : verge_layer;
    float inside = (is_bank ? BANK_WIDTH - distances.x : VERGE_WIDTH - distances.y) + VERGE_WANDER * edge_noise(0, place);
    Texel over = project_layer(max(int(layer.w), 0), place, EAST, NORTH);
    float width = 0.25 + place.footprint;
    // Snow and cliffs stay as they are.
    float shown = ramp(-width, width, inside + over.height - 0.5) * step(0.0, layer.w)
        * ramp(0.9, 0.8, colour.b) * ramp(0.6, 0.75, place.normal.y);

    vec3 bank = layer.rgb * BANK_TINT * mix(WET_BRIGHTNESS, 1.0, ramp(-0.8, 0.6, distances.x));
    colour = mix(colour, is_bank ? mix(colour, bank, BANK_OPACITY) : mix(colour, layer.rgb, VERGE_OPACITY), shown);
    texel = Texel(mix(texel.factor, over.factor, shown), mix(texel.tilt, over.tilt, shown), 0.0);
}

// Returns the factor by which the detail image multiplies the colour. The image is divided by its
// own mean, so that far ground keeps its colour.
vec3 detail_factor(vec2 xz) {
    vec3 mean = max(textureLod(ground_detail, vec2(0.5), SMALLEST_MIPMAP).rgb, MIN_DETAIL_MEAN);
    vec4 detail = texture(ground_detail, vec2(xz.x, -xz.y) / detail_span);
    return mix(vec3(1.0), detail.rgb / mean, detail_strength * detail.a);
}

void main() {
    vec3 position = eye + offset;
    // Between the pixel's two sides, and nearer the shorter, so that slanting ground stays sharp.
    vec2 sides = vec2(length(dFdx(offset)), length(dFdy(offset)));
    float footprint = pow(min(sides.x, sides.y), 0.65) * pow(max(sides.x, sides.y), 0.35);
    Place place = Place(position, ground_normal(position.xz), max(footprint, 1e-5));

    vec2 uv = map_uv(position.xz);
    float mipmap = log2(place.footprint / world_size.x * float(textureSize(layer_weights, 0).x));
    Layer first;
    Layer second;
    heaviest_layers(uv, mipmap, first, second);
    vec3 colour = texture(ground_colours, uv).rgb;
    Texel texel = blend_layers(first, second, place, colour);
#ifndef PLAIN
    add_verges(texel, colour, place);
#endif

    // Snow is too white to be mottled.
    vec3 mottled = mix(mottling(position.xz, place.footprint), vec3(1.0), ramp(0.7, 0.9, colour.b));
    float wetness = ramp(WET_HEIGHT, 0.0, position.y - sea_level);
    colour *= texel.factor * mottled * mix(1.0, WET_BRIGHTNESS, wetness);
    if (detail_strength > 0.0) {
        colour *= detail_factor(position.xz);
    }

    Surface surface = matt_surface(washed(colour, position.xz), normalize(place.normal + texel.tilt), KIND_GROUND);
    surface.roughness = mix(1.0, WET_ROUGHNESS, wetness * step(sea_level, position.y));
    keep(surface);
}
