//! Splits an OBJ's faces into triangles.

use glam::Vec3;

/// Returns the indices of triangles that cover the faces. `corner_counts` has each face's number of
/// corners, or is empty if all are triangles.
pub fn triangulate(positions: &[Vec3], indices: &[u32], corner_counts: &[u32]) -> Vec<u32> {
    if corner_counts.is_empty() {
        return indices.into();
    }
    let mut triangles = Vec::new();
    let mut rest = indices;
    for &count in corner_counts {
        let Some((face, after)) = rest.split_at_checked(count as usize) else {
            break;
        };
        rest = after;
        let corners: Vec<Vec3> = face
            .iter()
            .map(|&index| positions[index as usize])
            .collect();
        triangles.extend(split(&corners).into_iter().map(|corner| face[corner]));
    }
    triangles
}

/// Returns the triangles of one face, as indices into its corners, wound as the face is.
fn split(corners: &[Vec3]) -> Vec<usize> {
    let fan: Vec<[usize; 3]> = (2..corners.len()).map(|last| [0, last - 1, last]).collect();
    let normal_of =
        |[a, b, c]: [usize; 3]| (corners[b] - corners[a]).cross(corners[c] - corners[a]);
    let normal: Vec3 = fan.iter().copied().map(normal_of).sum();
    let is_flipped = |triangle: [usize; 3]| normal_of(triangle).dot(normal) < 0.0;
    if !fan.iter().copied().any(is_flipped) || !normal.is_finite() {
        return fan.into_flattened();
    }

    let (across, up) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
    let outline = corners
        .iter()
        .map(|corner| [corner.dot(across), corner.dot(up)].map(f64::from));
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(outline, &[], &mut indices);

    let mut triangles = Vec::new();
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|corner| corner as usize);
        triangles.extend(if is_flipped([a, b, c]) {
            [a, c, b]
        } else {
            [a, b, c]
        });
    }
    triangles
}
