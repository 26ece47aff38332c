//! The corners and faces of the regular solids. They are numbered as three.js's are, since a shader that reads
//! `gl_VertexID` shows the order.

/// The golden ratio, and its inverse.
const G: f64 = 1.618_033_988_749_895;
const H: f64 = G - 1.0;

pub(super) const TETRAHEDRON_CORNERS: [[f64; 3]; 4] = [[1., 1., 1.], [-1., -1., 1.], [-1., 1., -1.], [1., -1., -1.]];
pub(super) const TETRAHEDRON: [[usize; 3]; 4] = [[2, 1, 0], [0, 3, 2], [1, 3, 0], [2, 3, 1]];

pub(super) const OCTAHEDRON_CORNERS: [[f64; 3]; 6] =
    [[1., 0., 0.], [-1., 0., 0.], [0., 1., 0.], [0., -1., 0.], [0., 0., 1.], [0., 0., -1.]];
pub(super) const OCTAHEDRON: [[usize; 3]; 8] =
    [[0, 2, 4], [0, 4, 3], [0, 3, 5], [0, 5, 2], [1, 2, 5], [1, 5, 3], [1, 3, 4], [1, 4, 2]];

/// A cube, and a rectangle in each of the three planes.
#[rustfmt::skip]
pub(super) const DODECAHEDRON_CORNERS: [[f64; 3]; 20] = [
    [-1., -1., -1.], [-1., -1., 1.], [-1., 1., -1.], [-1., 1., 1.],
    [1., -1., -1.], [1., -1., 1.], [1., 1., -1.], [1., 1., 1.],
    [0., -H, -G], [0., -H, G], [0., H, -G], [0., H, G],
    [-H, -G, 0.], [-H, G, 0.], [H, -G, 0.], [H, G, 0.],
    [-G, 0., -H], [G, 0., -H], [-G, 0., H], [G, 0., H],
];
#[rustfmt::skip]
pub(super) const DODECAHEDRON: [[usize; 5]; 12] = [
    [3, 11, 7, 15, 13], [7, 19, 17, 6, 15], [17, 4, 8, 10, 6], [8, 0, 16, 2, 10],
    [0, 12, 1, 18, 16], [6, 10, 2, 13, 15], [2, 16, 18, 3, 13], [18, 1, 9, 11, 3],
    [4, 14, 12, 0, 8], [11, 9, 5, 19, 7], [19, 5, 14, 4, 17], [1, 12, 14, 5, 9],
];

/// A golden rectangle in each of the three planes.
#[rustfmt::skip]
pub(super) const ICOSAHEDRON_CORNERS: [[f64; 3]; 12] = [
    [-1., G, 0.], [1., G, 0.], [-1., -G, 0.], [1., -G, 0.],
    [0., -1., G], [0., 1., G], [0., -1., -G], [0., 1., -G],
    [G, 0., -1.], [G, 0., 1.], [-G, 0., -1.], [-G, 0., 1.],
];
/// The cap around corner 0 and the band below it, then the same for the opposite corner.
#[rustfmt::skip]
pub(super) const ICOSAHEDRON: [[usize; 3]; 20] = [
    [0, 11, 5], [0, 5, 1], [0, 1, 7], [0, 7, 10], [0, 10, 11],
    [1, 5, 9], [5, 11, 4], [11, 10, 2], [10, 7, 6], [7, 1, 8],
    [3, 9, 4], [3, 4, 2], [3, 2, 6], [3, 6, 8], [3, 8, 9],
    [4, 9, 5], [2, 4, 11], [6, 2, 10], [8, 6, 7], [9, 8, 1],
];
