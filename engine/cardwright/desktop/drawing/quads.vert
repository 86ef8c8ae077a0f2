#version 330 core
layout(location = 0) in vec4 place;
layout(location = 1) in vec3 corner;
layout(location = 2) in vec4 tint;
uniform vec2 pixels;
uniform sampler2D glides;
out vec2 uv;
out vec4 color;
void main() {
    ivec2 slot = ivec2(3 * (int(corner.z) & 255), int(corner.z) >> 8);
    mat2 turn = mat2(texelFetch(glides, slot, 0));
    vec4 shift = texelFetch(glides, slot + ivec2(1, 0), 0);
    vec2 anchor = turn * place.xy + shift.xy;
    vec2 position = mix(anchor, roundEven(anchor), shift.z) + turn * place.zw;
    gl_Position = vec4(position / pixels * vec2(2, -2) + vec2(-1, 1), 0, 1);
    uv = corner.xy;
    color = tint * texelFetch(glides, slot + ivec2(2, 0), 0);
}
