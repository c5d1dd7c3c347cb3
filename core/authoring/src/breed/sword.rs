//! The paper's Figure B: what makes a sword. Each criterion is met to a share from 0 to 1, so that evolution has a slope.

use super::Model;

const THIRD: f32 = 1.0 / 3.0;
/// The tip is this share of the length.
const TIP: f32 = 0.002;

pub(super) fn criteria(model: &Model) -> [(&'static str, f32); 3] {
    let (length_m, top_of) = (model.bounds.max.y, |index: usize| {
        model.components[index]
            .corners()
            .map(|it| it.y)
            .fold(0.0, f32::max)
    });
    let balance = 1.0 - 3.0 * (model.mass.centre.y / length_m - THIRD).max(0.0);

    let tip = model
        .components
        .iter()
        .flat_map(|it| it.corners())
        .filter(|corner| corner.y > length_m * (1.0 - TIP));
    let breadth = worldloom_runtime::geometry::Bounds::around(tip)
        .map_or(0.0, |tip| tip.size().max_element() / length_m);
    let point = if breadth <= TIP {
        1.0
    } else {
        0.5 - 5.0 * breadth
    };

    // The base is what is held. It must lie in the lower third, and be of other stuff than the part that reaches highest.
    let blade = (0..model.components.len())
        .max_by(|&a, &b| top_of(a).total_cmp(&top_of(b)))
        .unwrap_or(0);
    let is_distinct = model.components[0].substance != model.components[blade].substance;
    let grip = f32::from(is_distinct) * (1.0 - 3.0 * (top_of(0) / length_m - THIRD).max(0.0));
    [("balance", balance), ("point", point), ("grip", grip)]
        .map(|(name, share)| (name, share.clamp(0.0, 1.0)))
}
