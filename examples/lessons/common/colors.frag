#version 330 core

in vec3 color; // a blend of the three corners' colours: the nearer the corner, the more of it

out vec4 fragmentColor;

void main() {
    // A monitor shows 0.5 as far less than half the light of 1. This power makes up for that.
    fragmentColor = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
