#version 450
#pragma shader_stage(vertex)
layout(push_constant) uniform Matrices { mat4 clip_from_view, view_from_model; };
layout(set = 0, binding = 0) uniform Material { vec4 base_colour; };
layout(location = 0) in vec3 position;
layout(location = 0) out vec3 tint;

void main() {
	tint = base_colour.rgb;
	gl_Position = clip_from_view * (view_from_model * vec4(position, 1));
}
