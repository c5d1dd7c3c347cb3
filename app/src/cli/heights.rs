//! The commands that work on a height map alone: `inspect` and `mesh`.

use super::Report;
use super::arguments::{HeightFlags, Inspect, MeshGround};
use glam::Vec2;
use serde_json::json;
use std::path::Path;
use worldloom_authoring::export::{GroundBudget, GroundGlb, ground_glb};
use worldloom_authoring::import::{Heights, ReadOptions, read_heights};
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::geometry::HeightField;
use worldloom_runtime::{Error, Result};

impl HeightFlags {
    pub(super) fn options(&self) -> ReadOptions {
        ReadOptions {
            encoding: self.encoding,
            raw_size: self.raw_size,
            crop: self.crop,
        }
    }

    fn read(&self, path: &Path) -> Result<Heights> {
        let bytes = worldloom_runtime::world::read_file(path)?;
        let heights = read_heights(&path.display().to_string(), &bytes, self.options())?;
        Ok(Heights {
            cell_m: self.cell_size.map(Vec2::splat).or(heights.cell_m),
            ..heights
        })
    }
}

pub(super) fn inspect(inspect: &Inspect) -> Result<Report> {
    let Heights {
        samples,
        stored,
        cell_m,
        full_scale,
        notes,
        ..
    } = inspect.flags.read(&inspect.file)?;
    let (width, height, unit) = (
        samples.width(),
        samples.depth(),
        if full_scale.is_some() { "" } else { " m" },
    );
    let cells = cell_m.map_or("no cell size".into(), |cell_m| {
        format!("cells of {:.1} × {:.1} m", cell_m.x, cell_m.y)
    });
    let text = format!(
        "{width} × {height} samples, {cells}\nfrom {} to {}{unit}, mean {:.2}, {} voids",
        stored.min, stored.max, stored.mean, stored.voids
    );
    let json = json!({
        "width": width, "height": height, "min": stored.min, "max": stored.max, "mean": stored.mean,
        "nodata_cells": stored.voids, "cell_size_m": cell_m.map(|cell_m| cell_m.to_array()), "corners": stored.corners,
    });
    Ok(Report {
        text,
        json,
        warnings: notes,
    })
}

pub(super) fn mesh(mesh: &MeshGround, replace: Replace) -> Result<Report> {
    replace.check(&mesh.out)?;
    let heights = mesh.flags.read(&mesh.heightmap)?;
    let (mut warnings, (low, high)) = (heights.notes.clone(), heights.samples.range());
    warnings.extend(
        heights
            .cell_m
            .is_none()
            .then(|| "it states no cell size, so 1 m was taken; see --cell-size".into()),
    );
    let heights_m = match mesh
        .flags
        .height_range
        .map(|range| heights.extremes_m(range))
    {
        Some([low_m, high_m]) => heights
            .samples
            .map(|value| low_m + (high_m - low_m) * (value - low) / (high - low).max(1e-30)),
        None => {
            warnings.extend(
                heights
                    .full_scale
                    .map(|_| "its greys were taken as metres; see --height-range".into()),
            );
            heights.samples
        }
    };
    let field = HeightField {
        size_m: heights_m.steps() * heights.cell_m.unwrap_or(Vec2::ONE),
        heights_m,
    };
    let budget = mesh.triangles.map_or(
        GroundBudget::ErrorM(mesh.max_error.unwrap_or_default()),
        GroundBudget::Triangles,
    );
    let GroundGlb {
        bytes,
        triangle_count: triangles,
        max_error_m: error_m,
    } = ground_glb(&field, budget)
        .map_err(|error| Error::invalid(mesh.heightmap.display(), error))?;
    write_file(&mesh.out, &bytes, replace)?;
    let file = mesh.out.display().to_string();
    let text = format!("Wrote {file}: {triangles} triangles, within {error_m} m of every sample");
    Ok(Report {
        text,
        json: json!({"files": [file], "triangles": triangles, "max_error_m": error_m}),
        warnings,
    })
}
