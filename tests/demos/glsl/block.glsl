layout(std140) uniform Lamp {
    vec3 place;       // offset 0
    float reach;      // offset 12: it fills the gap
    float power;      // offset 16
    vec3 tint;        // offset 32: a vec3 cannot start at 20
    float flicker[2]; // offset 48: each element takes 16 bytes
    mat3 turn;        // offset 80: so does each column
    float last;       // offset 128
};
