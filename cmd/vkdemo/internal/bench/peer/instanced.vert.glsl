#version 450
#pragma shader_stage(vertex)
layout(push_constant) uniform Matrices { mat4 clip_from_view, view_from_world; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 rotation;
layout(location = 2) in vec4 place; // x, y, z, scale
layout(location = 3) in vec4 base_colour;
layout(location = 0) out vec3 tint;

void main() {
	vec3 turned = position + 2 * cross(rotation.xyz, cross(rotation.xyz, position) + rotation.w * position);
	tint = base_colour.rgb;
	gl_Position = clip_from_view * (view_from_world * vec4(place.xyz + place.w * turned, 1));
}
