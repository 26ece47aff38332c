void surface(inout Surface s) {
    float facing = abs(dot(s.geometryNormal, s.viewDirection)), up = s.uv.y;
    float flame = pow(facing, 4.0) * exp(-14.0 * (up - 0.38) * (up - 0.38));
    float ribs = 1.0 - 0.3 * smoothstep(0.5, 1.0, cos(75.4 * up)) * (1.0 - smoothstep(0.02, 0.05, fwidth(up)));
    s.color = (s.color * (0.25 + 1.2 * facing) + flame * vec3(3.5, 1.7, 0.3)) * ribs;
    if (abs(up - 0.5) > 0.42) s.color *= 0.05;
}
