#version 450
// Each instance is moved right by one step.
layout(location = 0) in vec2 position;
layout(location = 0) out vec2 uv;
layout(set = 0, binding = 0) uniform Paint { vec4 color; float depth, step; } paint;

void main() {
	uv = position * 0.5 + 0.5;
	gl_Position = vec4(position + vec2(paint.step * gl_InstanceIndex, 0), paint.depth, 1);
	gl_PointSize = 1;
}
