#version 450
#include "weft/v2/screen.glsl"

const int TAPS = 24;
const float GOLDEN_ANGLE = 2.3999632;

// A disc of taps along a sunflower's spiral. The radius is a share of the view's height.
vec3 blurred(float radius) {
	vec2 reach = radius * vec2(weftView.size.y / weftView.size.x, 1);
	vec3 sum = vec3(0);
	for (int i = 0; i < TAPS; i++) {
		float angle = GOLDEN_ANGLE * i;
		sum += weftColorAt(weftUV + reach * sqrt((i + 0.5) / TAPS) * vec2(cos(angle), sin(angle))).rgb;
	}
	return sum / TAPS;
}

void main() {
	float slow = weftParameter(0).x, hurt = weftParameter(0).y, blur = weftParameter(0).z;
	vec3 color = weftColorAt(weftUV).rgb;
	if (blur > 0.01) {
		color = blurred(0.01 * blur) * (1 - 0.4 * blur);
	}
	float rim = smoothstep(0.25, 0.8, length(weftUV - 0.5));
	float grey = dot(color, vec3(0.2126, 0.7152, 0.0722));
	color = mix(color, grey * vec3(0.6, 1.1, 1.7), slow * (0.2 + 0.8 * rim));
	color *= 1 - 0.5 * rim;
	weftTarget = vec4(color + hurt * rim * rim * vec3(0.16, 0.002, 0.006), 1);
}
