// Made by Worldloom. The ground: a map of its colours, sharpened by its tiling layers.
shader_type spatial;

uniform sampler2D colours : source_color, filter_linear_mipmap, repeat_disable;
// Square pictures, one under another. Each has the shares of three layers.
uniform sampler2D weights : filter_linear, repeat_disable;
// A band for each layer. Red and green are its normal, and blue its brightness over twice its mean.
uniform sampler2D reliefs : filter_linear_mipmap_anisotropic, repeat_enable;
uniform int layer_count = 1;
// The side of the square that each layer covers before it repeats.
uniform float spans_m[16];
// The share of a band's height, at its top and at its bottom, in which its picture runs on.
uniform float band_margin = 0.0;

// Each layer is laid a second time, this much larger, which hides its repeats.
const float ECHO_SCALE = 6.7;
const float MIN_WEIGHT = 0.02;

varying vec2 metres;

vec3 relief_at(int layer, vec2 repeats, vec2 step_x, vec2 step_y) {
	vec2 scale = vec2(1.0, (1.0 - 2.0 * band_margin) / float(layer_count));
	float top = (float(layer) + band_margin) / float(layer_count);
	vec2 uv = vec2(repeats.x, top + fract(repeats.y) * scale.y);
	return textureGrad(reliefs, uv, step_x * scale, step_y * scale).rgb;
}

float weight_at(int layer, vec2 uv) {
	vec2 size = vec2(textureSize(weights, 0));
	float row = clamp(uv.y * size.x, 0.5, size.x - 0.5) + float(layer / 3) * size.x;
	vec3 three = textureLod(weights, vec2(uv.x, row / size.y), 0.0).rgb;
	int channel = layer % 3;
	return dot(three, vec3(float(channel == 0), float(channel == 1), float(channel == 2)));
}

void vertex() {
	metres = VERTEX.xz;
}

void fragment() {
	vec2 step_x = dFdx(metres);
	vec2 step_y = dFdy(metres);
	vec3 sum = vec3(0.0);
	float total = 0.0;
	for (int layer = 0; layer < layer_count; layer++) {
		float weight = weight_at(layer, UV);
		if (weight > MIN_WEIGHT) {
			float fine = 1.0 / spans_m[layer];
			float coarse = fine / ECHO_SCALE;
			vec3 grain = relief_at(layer, metres * fine, step_x * fine, step_y * fine);
			vec3 echo = relief_at(layer, metres * coarse, step_x * coarse, step_y * coarse);
			// Squaring sharpens the edge between two layers.
			sum += (grain + 0.5 * (echo - vec3(0.5))) * weight * weight;
			total += weight * weight;
		}
	}
	vec3 detail = total > 0.0 ? sum / total : vec3(0.5);

	ALBEDO = texture(colours, UV).rgb * pow(max(2.0 * detail.b, 0.0), 2.2);
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
	vec2 tilt = 2.0 * detail.rg - vec2(1.0);
	NORMAL = normalize(NORMAL + (VIEW_MATRIX * vec4(tilt.x, 0.0, -tilt.y, 0.0)).xyz);
}
