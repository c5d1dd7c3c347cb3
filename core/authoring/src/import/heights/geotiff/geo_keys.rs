//! Reads GeoTIFF's directory of keys, which describes the file's coordinate system.

use crate::import::HeightUnit;
use crate::import::heights::coordinate_system::{CoordinateSystem, Plane};
use crate::import::pictures::tiff::Tiff;
use std::ops::Range;
use tiff_reader::TagValue;

const DIRECTORY_TAG: u16 = 34_735;
const DOUBLES_TAG: u16 = 34_736;
const TEXT_TAG: u16 = 34_737;

const MODEL_TYPE_KEY: u16 = 1024;
const RASTER_TYPE_KEY: u16 = 1025;
const SEMI_MAJOR_AXIS_KEY: u16 = 2057;
const PROJECTED_SYSTEM_KEY: u16 = 3072;
const PROJECTION_METHOD_KEY: u16 = 3075;
const LINEAR_UNIT_KEY: u16 = 3076;
const LINEAR_UNIT_SIZE_KEY: u16 = 3077;
const STANDARD_PARALLEL_KEY: u16 = 3078;
const FALSE_NORTHING_KEY: u16 = 3083;
const SCALE_AT_ORIGIN_KEY: u16 = 3092;
const VERTICAL_SYSTEM_KEY: u16 = 4096;
const VERTICAL_UNIT_KEY: u16 = 4099;

/// The model type whose coordinates are degrees.
const GEOGRAPHIC_MODEL: u16 = 2;
/// The raster type whose coordinates are those of its samples, and not of their cells' corners.
const PIXEL_IS_POINT: u16 = 2;
const MERCATOR_METHOD: u16 = 7;
/// The code of anything that the file defines for itself.
const USER_DEFINED: u16 = 32_767;
/// EPSG's first code for Web Mercator, and its present one.
const OLD_WEB_MERCATOR: u16 = 3785;
const WEB_MERCATOR: u16 = 3857;
/// ArcGIS describes a system that has no code in well-known text, after this.
const ESRI_WKT_PREFIX: &str = "ESRI PE String = ";

/// EPSG's codes of units.
const METRE: u16 = 9001;
const FOOT: u16 = 9002;
const US_SURVEY_FOOT: u16 = 9003;
const CENTIMETRE: u16 = 1033;
/// The codes and lengths of the units that only grids have: a kilometre, a mile and a yard.
const GRID_UNITS_M: [(u16, f64); 3] = [(9036, 1000.0), (9093, 1609.344), (9096, 0.9144)];
/// EPSG's vertical systems that are not heights in metres.
const HEIGHTS_IN_FEET: [u16; 6] = [5754, 6130, 6131, 6132, 8050, 8228];
const HEIGHTS_IN_US_SURVEY_FEET: [u16; 3] = [5702, 6360, 8052];
const DEPTHS_IN_FEET: [u16; 6] = [5614, 6358, 6359, 8051, 8053, 8897];
const DEPTHS_IN_METRES: [u16; 46] = [
    5336, 5612, 5706, 5715, 5734, 5739, 5789, 5831, 5861, 5862, 5863, 5864, 5865, 5866, 5867, 5873,
    6357, 7976, 8358, 8378, 9287, 9288, 9672, 10150, 10151, 10349, 10364, 10370, 10371, 10372,
    10373, 10374, 10375, 10376, 10377, 10378, 10379, 10547, 10548, 10549, 10550, 10551, 10552,
    10649, 10650, 10678,
];

/// The equatorial radii of the Earth's ellipsoids lie in this range.
const EARTH_RADII_M: Range<f64> = 6.3e6..6.4e6;

/// The keys of one file.
pub struct GeoKeys<'a> {
    tiff: &'a Tiff,
    /// Each entry is a key, the tag that holds its value or 0, a count, and the value or its index.
    entries: &'a [[u16; 4]],
}

impl<'a> GeoKeys<'a> {
    pub fn of(tiff: &'a Tiff) -> Self {
        let directory = tiff.tag(DIRECTORY_TAG).and_then(TagValue::as_u16_slice);
        let (entries, _) = directory.unwrap_or_default().as_chunks();
        // The first entry is a header.
        Self {
            tiff,
            entries: entries.get(1..).unwrap_or_default(),
        }
    }

    pub fn is_origin_a_corner(&self) -> bool {
        self.code(RASTER_TYPE_KEY) != Some(PIXEL_IS_POINT)
    }

    /// Returns the radius of the body that was surveyed, if that is not the Earth.
    pub fn other_body_radius_m(&self) -> Option<f64> {
        self.double(SEMI_MAJOR_AXIS_KEY)
            .filter(|radius_m| !EARTH_RADII_M.contains(radius_m))
    }

    pub fn coordinate_system(&self) -> CoordinateSystem {
        let described = self
            .esri_wkt()
            .map(CoordinateSystem::from_wkt)
            .unwrap_or_default();
        CoordinateSystem {
            plane: self.plane(described.plane),
            height_unit_m: self.height_unit_m().or(described.height_unit_m),
        }
    }

    /// Returns the system as format 1 read it, from the model type and the unit alone.
    pub fn format_1_coordinate_system(&self) -> CoordinateSystem {
        if self.code(MODEL_TYPE_KEY) == Some(GEOGRAPHIC_MODEL) {
            return CoordinateSystem::in_degrees();
        }
        let unit_m = self.unit_m(LINEAR_UNIT_KEY).unwrap_or(1.0);
        CoordinateSystem {
            plane: Plane::Projected {
                unit_m,
                definition: None,
            },
            height_unit_m: None,
        }
    }

    pub fn format_1_height_unit_m(&self) -> f32 {
        match self.code(VERTICAL_UNIT_KEY) {
            Some(FOOT) => 0.3048,
            Some(US_SURVEY_FOOT) => 1200.0 / 3937.0,
            _ => 1.0,
        }
    }

    /// Returns the meaning of X and Y. `described` is the one in the file's well-known text.
    fn plane(&self, described: Plane) -> Plane {
        if self.code(MODEL_TYPE_KEY) == Some(GEOGRAPHIC_MODEL) {
            return Plane::Degrees;
        }
        let grid_unit = GRID_UNITS_M
            .iter()
            .find(|(code, _)| Some(*code) == self.code(LINEAR_UNIT_KEY));
        let stated_unit_m = self
            .unit_m(LINEAR_UNIT_KEY)
            .or(grid_unit.map(|&(_, unit_m)| unit_m))
            .or(self.double(LINEAR_UNIT_SIZE_KEY));
        let known = match self.code(PROJECTED_SYSTEM_KEY) {
            Some(OLD_WEB_MERCATOR) => Plane::from_epsg(WEB_MERCATOR),
            Some(code) if code != USER_DEFINED => Plane::from_epsg(code),
            _ => self.own_mercator(stated_unit_m.unwrap_or(1.0)),
        };
        let plane = known.unwrap_or(described);

        // The unit's own key overrides the unit that the projection normally has.
        let plane_unit_m = match plane {
            Plane::Projected { unit_m, .. } => unit_m,
            Plane::Unstated | Plane::Degrees => 0.0,
        };
        match stated_unit_m {
            Some(unit_m) if unit_m as f32 != plane_unit_m as f32 => Plane::Projected {
                unit_m,
                definition: None,
            },
            _ => plane,
        }
    }

    /// Returns a Mercator projection that the file defines with keys. It is the only such projection
    /// that distorts a survey much.
    fn own_mercator(&self, unit_m: f64) -> Option<Plane> {
        if self.code(PROJECTION_METHOD_KEY) != Some(MERCATOR_METHOD) {
            return None;
        }
        let scale = match self.double(STANDARD_PARALLEL_KEY) {
            Some(latitude) => format!("+lat_ts={latitude}"),
            None => format!("+k={}", self.double(SCALE_AT_ORIGIN_KEY).unwrap_or(1.0)),
        };
        let northing_m = self.double(FALSE_NORTHING_KEY).unwrap_or(0.0) * unit_m;
        Plane::from_definition(&format!(
            "+proj=merc {scale} +y_0={northing_m} +to_meter={unit_m}"
        ))
    }

    /// Returns the height that one unit stands for, which is negative for depths.
    fn height_unit_m(&self) -> Option<f64> {
        let of_system = match self.code(VERTICAL_SYSTEM_KEY) {
            None | Some(0 | USER_DEFINED) => None,
            Some(code) if DEPTHS_IN_FEET.contains(&code) => {
                return Some(-HeightUnit::Feet.in_metres());
            }
            Some(code) if DEPTHS_IN_METRES.contains(&code) => return Some(-1.0),
            Some(code) if HEIGHTS_IN_FEET.contains(&code) => Some(HeightUnit::Feet),
            Some(code) if HEIGHTS_IN_US_SURVEY_FEET.contains(&code) => {
                Some(HeightUnit::UsSurveyFeet)
            }
            Some(_) => Some(HeightUnit::Metres),
        };
        self.unit_m(VERTICAL_UNIT_KEY)
            .or(of_system.map(HeightUnit::in_metres))
    }

    fn unit_m(&self, key: u16) -> Option<f64> {
        let unit = match self.code(key)? {
            METRE => HeightUnit::Metres,
            FOOT => HeightUnit::Feet,
            US_SURVEY_FOOT => HeightUnit::UsSurveyFeet,
            CENTIMETRE => HeightUnit::Centimetres,
            _ => return None,
        };
        Some(unit.in_metres())
    }

    fn esri_wkt(&self) -> Option<&'a str> {
        let (_, wkt) = self
            .tiff
            .tag(TEXT_TAG)?
            .as_str()?
            .split_once(ESRI_WKT_PREFIX)?;
        wkt.split('|').next()
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.value_in(0, key)
    }

    fn double(&self, key: u16) -> Option<f64> {
        let index = self.value_in(DOUBLES_TAG, key)?;
        self.tiff
            .tag(DOUBLES_TAG)?
            .as_f64_vec()?
            .get(usize::from(index))
            .copied()
    }

    fn value_in(&self, wanted_tag: u16, wanted_key: u16) -> Option<u16> {
        for &[key, tag, _count, value] in self.entries {
            if key == wanted_key && tag == wanted_tag {
                return Some(value);
            }
        }
        None
    }
}
