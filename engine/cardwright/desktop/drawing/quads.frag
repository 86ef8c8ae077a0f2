#version 330 core
uniform sampler2D page;
in vec2 uv;
in vec4 color;
out vec4 result;
void main() { result = texture(page, uv) * color; }
