//! Untangles, unites, intersects and subtracts polygons, and gives the edges of the result their labels back.

use super::{Corner, Edge, Polygon, reverse, signed_area};
use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;

/// An edge of a result lies on an edge of the original if it is within this distance of it.
const ON_EDGE_M: f32 = 0.004;

type Contours = Vec<Vec<[f32; 2]>>;

impl Polygon<()> {
    /// Returns the union of valid polygons, given all their rings.
    pub fn united(rings: Vec<Vec<Corner<()>>>) -> Self {
        let overlapping = Self { rings };
        let shapes = overlapping.contours().simplify_shape(FillRule::NonZero);
        Self::default().label(shapes, ())
    }

    /// Returns the part that lies in another valid polygon.
    pub fn overlap(&self, other: &Self) -> Self {
        let shapes =
            self.contours()
                .overlay(&other.contours(), OverlayRule::Intersect, FillRule::NonZero);
        Self::default().label(shapes, ())
    }

    /// Returns the part outside another valid polygon, with every corner kept. Where the two nearly
    /// coincide it has thin arms, whose sides would cross if they were simplified.
    pub fn exact_difference(&self, other: &Self) -> Self {
        let shapes = self.contours().overlay(
            &other.contours(),
            OverlayRule::Difference,
            FillRule::NonZero,
        );
        let contours = shapes.into_iter().flatten();
        let rings = contours
            .flat_map(|contour| Self::through(contour.into_iter().map(Vec2::from), ()).rings);
        Self {
            rings: rings.collect(),
        }
    }
}

impl<Label: Copy + PartialEq> Polygon<Label> {
    /// Makes a valid polygon of rings that may run either way, and may cross. A ring inside another
    /// is a hole.
    pub fn untangled(rings: Vec<Vec<Corner<Label>>>) -> Self {
        let mut tangled = Self { rings };
        tangled.rings.retain(|ring| ring.len() >= 3);
        if let [ring] = &mut tangled.rings[..]
            && signed_area(ring) < 0.0
        {
            reverse(ring);
        }
        let Some(any_label) = tangled.edges().next().map(|edge| edge.label) else {
            return tangled;
        };
        // A convex ring of more corners may still go round twice, as a star does.
        if tangled.corner_count() <= 4 && tangled.is_convex() {
            return tangled;
        }
        let shapes = tangled.contours().simplify_shape(FillRule::EvenOdd);
        tangled.label(shapes, any_label)
    }

    /// Returns the part that lies in any of the rings of `window`. The new edges get `cut`.
    pub fn intersection(&self, window: &Polygon<()>, cut: Label) -> Self {
        let [min, max] = self.bounds();
        if self.is_empty()
            || (window.rings.len() == 1
                && window.contains_rectangle(min + ON_EDGE_M, max - ON_EDGE_M))
        {
            return self.clone();
        }

        let mut panes = window.clone();
        for ring in &mut panes.rings {
            if signed_area(ring) < 0.0 {
                reverse(ring);
            }
        }
        let shapes =
            self.contours()
                .overlay(&panes.contours(), OverlayRule::Intersect, FillRule::NonZero);
        self.label(shapes, cut)
    }

    /// Returns the part that lies outside a valid polygon. The new edges get `cut`.
    pub fn difference(&self, other: &Polygon<()>, cut: Label) -> Self {
        let shapes = self.contours().overlay(
            &other.contours(),
            OverlayRule::Difference,
            FillRule::NonZero,
        );
        self.label(shapes, cut)
    }

    fn contours(&self) -> Contours {
        let points =
            |ring: &Vec<Corner<Label>>| ring.iter().map(|corner| corner.at.into()).collect();
        self.rings.iter().map(points).collect()
    }

    /// Gives each edge of `shapes` the labels of the edges of this polygon that it lies on.
    fn label(&self, shapes: Vec<Contours>, cut: Label) -> Self {
        let mut rings = Vec::new();
        for contour in shapes.into_iter().flatten() {
            let mut ring = Vec::with_capacity(contour.len());
            for (index, &from) in contour.iter().enumerate() {
                let to = contour[(index + 1) % contour.len()];
                self.add_labelled(
                    Edge {
                        from: from.into(),
                        to: to.into(),
                        label: cut,
                    },
                    &mut ring,
                );
            }
            rings.push(ring);
        }
        let mut labelled = Self { rings };
        labelled.simplify(ON_EDGE_M);
        labelled
    }

    /// Adds the corners of one edge to a ring. The overlay merges edges that are in line, so it is
    /// split again at each corner of this polygon that lies on it.
    fn add_labelled(&self, edge: Edge<Label>, ring: &mut Vec<Corner<Label>>) {
        let is_on_the_way = |point: &Vec2| {
            edge.distance_to(*point) < ON_EDGE_M
                && point.distance(edge.from).min(point.distance(edge.to)) > ON_EDGE_M
        };
        let mut stops = Vec::from_iter(self.points().filter(is_on_the_way));
        stops.sort_by(|a, b| a.distance(edge.from).total_cmp(&b.distance(edge.from)));

        let mut from = edge.from;
        for to in stops.into_iter().chain([edge.to]) {
            let original = self
                .edges()
                .find(|own| own.distance_to(from.midpoint(to)) < ON_EDGE_M);
            ring.push(Corner {
                at: from,
                label: original.map_or(edge.label, |own| own.label),
            });
            from = to;
        }
    }
}
