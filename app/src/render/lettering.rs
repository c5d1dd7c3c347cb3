//! Turns a line of text into outlines. Letters that the built-in fonts lack, such as Chinese or
//! Arabic ones, come from the system's fonts.

use glam::Vec2;
use parley::fontique::{Blob, GenericFamily};
use parley::{FontContext, GlyphRun, Layout, LayoutContext, PositionedLayoutItem, StyleProperty};
use parley::{FontFamily, FontStyle, FontWeight};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::sync::Arc;
use tiny_skia::{Path, PathBuilder, Transform};
use worldloom_authoring::map::{Face, TextStyle};

/// How far the baseline lies below the text's centre, as a fraction of its size.
const BASELINE_DROP_PER_SIZE: f32 = 0.35;

const SERIF_FAMILY: &str = "Libertinus Serif";

pub struct Lettering {
    fonts: FontContext,
    layouts: LayoutContext<()>,
}

impl Lettering {
    pub fn new() -> Self {
        let mut fonts = FontContext::new();
        let own_font = Blob::new(Arc::new(epaint_default_fonts::UBUNTU_LIGHT));
        let registered = fonts.collection.register_fonts(own_font, None);
        let families = registered.iter().map(|(family, _)| *family);
        fonts
            .collection
            .set_generic_families(GenericFamily::SansSerif, families);
        for font in typst_assets::fonts() {
            fonts
                .collection
                .register_fonts(Blob::new(Arc::new(font)), None);
        }
        Self {
            fonts,
            layouts: LayoutContext::new(),
        }
    }

    /// Returns the outlines of `text`, centred on a point, or `None` if it is blank.
    pub fn outline(
        &mut self,
        text: &str,
        centre: Vec2,
        size: f32,
        style: TextStyle,
    ) -> Option<Path> {
        let mut builder = self
            .layouts
            .ranged_builder(&mut self.fonts, text, 1.0, false);
        match style.face {
            Face::Sans => builder.push_default(GenericFamily::SansSerif),
            _ => builder.push_default(FontFamily::named(SERIF_FAMILY)),
        }
        match style.face {
            Face::Italic => builder.push_default(StyleProperty::FontStyle(FontStyle::Italic)),
            Face::Bold => builder.push_default(StyleProperty::FontWeight(FontWeight::SEMI_BOLD)),
            Face::Sans | Face::Serif => {}
        }
        builder.push_default(StyleProperty::LetterSpacing(style.spacing * size));
        builder.push_default(StyleProperty::FontSize(size));
        let mut layout: Layout<()> = builder.build(text);
        layout.break_all_lines(None);

        let before = if style.starts_there {
            0.0
        } else {
            layout.width() / 2.0
        };
        let start = centre + Vec2::new(-before, size * BASELINE_DROP_PER_SIZE);
        let mut pen = GlyphPen {
            path: PathBuilder::new(),
            origin: start,
        };
        for item in layout.lines().flat_map(|line| line.items()) {
            if let PositionedLayoutItem::GlyphRun(run) = item {
                draw_run(&run, start, &mut pen);
            }
        }
        pen.path.finish()?.transform(Transform::from_rotate_at(
            style.angle.to_degrees(),
            centre.x,
            centre.y,
        ))
    }
}

/// Draws glyphs that share a font. `start` is the left end of the line's baseline.
fn draw_run(glyph_run: &GlyphRun<'_, ()>, start: Vec2, pen: &mut GlyphPen) {
    let run = glyph_run.run();
    let Ok(font) = FontRef::from_index(run.font().data.as_ref(), run.font().index) else {
        return;
    };
    let outlines = font.outline_glyphs();
    let axes = run.normalized_coords().iter();
    let variation = Vec::from_iter(axes.map(|axis| NormalizedCoord::from_bits(axis.to_bits())));

    for glyph in glyph_run.positioned_glyphs() {
        pen.origin = start + Vec2::new(glyph.x, glyph.y - glyph_run.baseline());
        if let Some(outline) = outlines.get(GlyphId::new(glyph.id)) {
            let settings = DrawSettings::unhinted(Size::new(run.font_size()), &variation[..]);
            // A damaged glyph in one of the system's fonts is no reason to fail the whole map.
            _ = outline.draw(settings, pen);
        }
    }
}

/// Adds a glyph's curves, in which Y is up, to a path, in which it is down.
struct GlyphPen {
    path: PathBuilder,
    origin: Vec2,
}

impl GlyphPen {
    fn place(&self, x: f32, y: f32) -> Vec2 {
        self.origin + Vec2::new(x, -y)
    }
}

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let control = self.place(control_x, control_y);
        let to = self.place(x, y);
        self.path.quad_to(control.x, control.y, to.x, to.y);
    }

    fn curve_to(
        &mut self,
        first_x: f32,
        first_y: f32,
        second_x: f32,
        second_y: f32,
        x: f32,
        y: f32,
    ) {
        let first = self.place(first_x, first_y);
        let second = self.place(second_x, second_y);
        let to = self.place(x, y);
        self.path
            .cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
