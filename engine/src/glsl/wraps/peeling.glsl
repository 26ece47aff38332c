// Depth peeling (Everitt, "Interactive Order-Independent Transparency", 2001), of depths alone.
//
// With PEELS, a fragment is wanted if it lies behind the layers before `trefoil_layer`. Without, the layers' depths
// cut each pixel's range into slices, from -1 (before the nearest) to LAYERS (behind the last), and it is wanted if it
// lies in that slice. The slices leave no gap, so even a fragment that MSAA alone sees is drawn exactly once.
precision highp float;

// A layer is drawn while the one before it is read, so they take turns at two textures.
uniform highp sampler2DArray trefoil_evenLayers;
uniform highp sampler2DArray trefoil_oddLayers;
uniform int trefoil_layer;
// Where they lie in the picture, if that is drawn in tiles.
uniform vec2 trefoil_layers_corner;

vec2 trefoil_range;

// 1 where the pixel has no such layer.
float trefoil_depthOf(int layer) {
    if (layer < 0 || layer >= LAYERS) return 1.0;
    ivec3 at = ivec3(gl_FragCoord.xy - trefoil_layers_corner, layer / 2);
    if ((layer & 1) == 0) return texelFetch(trefoil_evenLayers, at, 0).r;
    return texelFetch(trefoil_oddLayers, at, 0).r;
}

// Where the slice of this layer begins.
float trefoil_front(int layer, float margin) {
    if (layer < 0) return -1e9;
    if (layer > LAYERS) return 1e9;
    float before = trefoil_depthOf(layer - 1), own = trefoil_depthOf(layer);
    if (layer == 0) return own - margin;
    return own < 1.0 ? 0.5 * (before + own) : before + margin;
}

void trefoil_findRange() {
    // Surfaces that lie in one plane, but for rounding, are one layer.
    float margin = 2.4e-7 + fwidth(gl_FragCoord.z) / 32.0;
#ifdef PEELS
    trefoil_range = vec2(trefoil_layer == 0 ? -1e9 : trefoil_depthOf(trefoil_layer - 1) + margin, 1e9);
#else
    trefoil_range = vec2(trefoil_front(trefoil_layer, margin), trefoil_front(trefoil_layer + 1, margin));
#endif
}

bool trefoil_wants(float depth) {
    return depth > trefoil_range.x && depth <= trefoil_range.y;
}

// Saves running the shader, unless a neighbour needs this pixel for its derivatives.
void trefoil_skip() {
    float wanted = float(trefoil_wants(gl_FragCoord.z));
    wanted += abs(dFdx(wanted));
    wanted += abs(dFdy(wanted));
    if (wanted == 0.0) discard;
}
