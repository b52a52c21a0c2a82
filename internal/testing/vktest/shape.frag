#version 450
layout(constant_id = 0) const bool encode = false;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(set = 0, binding = 0) uniform Paint { vec4 color; float depth, step; } paint;
layout(set = 0, binding = 1) uniform sampler2D picture;

void main() {
	color = paint.color * texture(picture, uv);
	if (encode) color.rgb = mix(12.92 * color.rgb, 1.055 * pow(color.rgb, vec3(1 / 2.4)) - 0.055, step(0.0031308, color.rgb));
}
