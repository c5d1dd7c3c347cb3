//! Joins the pieces of lines, and makes outlines with holes of them.

use glam::DVec2;
use worldloom_runtime::geometry::polyline;

/// Joins lines wherever one ends on an end of another. Each result runs as its first piece did.
pub fn joined<Point: PartialEq + Copy>(mut pieces: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let mut lines = Vec::new();
    pieces.reverse();
    while let Some(mut line) = pieces.pop() {
        // Once at each end.
        for _ in 0..2 {
            while line.first() != line.last() {
                let end = line.last();
                let meets = |piece: &Vec<Point>| piece.first() == end || piece.last() == end;
                let Some(index) = pieces.iter().rposition(meets) else {
                    break;
                };
                let mut piece = pieces.remove(index);
                if piece.first() != end {
                    piece.reverse();
                }
                line.extend(&piece[1..]);
            }
            line.reverse();
        }
        lines.push(line);
    }
    lines
}

/// Returns each closed outline with the holes that lie in it, and whether any outline is open.
pub fn assembled(outer: Vec<Vec<DVec2>>, inner: Vec<Vec<DVec2>>) -> (Vec<Vec<Vec<DVec2>>>, bool) {
    let is_closed = |ring: &Vec<DVec2>| ring.len() > 3 && ring.first() == ring.last();
    let (outlines, open): (Vec<_>, Vec<_>) = joined(outer).into_iter().partition(is_closed);
    let mut polygons = Vec::from_iter(outlines.into_iter().map(|outline| vec![outline]));
    for hole in joined(inner).into_iter().filter(is_closed) {
        // Measured from the hole, since degrees need more digits than the test has.
        let probe = hole[0].midpoint(hole[hole.len() / 2]);
        let holds = |rings: &&mut Vec<Vec<DVec2>>| {
            let outline = Vec::from_iter(rings[0].iter().map(|corner| (corner - probe).as_vec2()));
            polyline::encloses(&outline, glam::Vec2::ZERO)
        };
        if let Some(rings) = polygons.iter_mut().find(holds) {
            rings.push(hole);
        }
    }
    (polygons, !open.is_empty())
}
