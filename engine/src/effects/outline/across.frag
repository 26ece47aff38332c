// Finds the nearest chosen pixel of each row: how many pixels away it is, how much it is covered, and if it is in sight.

uniform sampler2D mask;
uniform sampler2D maskDepths;
uniform sampler2D tDepth;
uniform int reach;

// The mask and the scene may have sampled a pixel at different places, so its neighbours count too.
bool isInSight(ivec2 pixel) {
    float nearest = 1.0, furthest = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            nearest = min(nearest, fetch(maskDepths, pixel + ivec2(x, y)).r);
            furthest = max(furthest, fetch(tDepth, pixel + ivec2(x, y)).r);
        }
    }
    return nearest <= furthest + 2.4e-7;
}

void main() {
    ivec2 pixel = thisPixel();
    int found = 0;
    float least = 1e3, cover = 0.0;
    for (int x = -reach; x <= reach; x++) {
        float covered = fetch(mask, pixel + ivec2(x, 0)).a, far = float(abs(x)) + 1.0 - covered;
        if (covered > 0.0 && far < least) {
            least = far;
            found = x;
            cover = covered;
        }
    }
    gl_FragColor = vec4(float(abs(found)) / 255.0, cover, cover > 0.0 && isInSight(pixel + ivec2(found, 0)), 1.0);
}
