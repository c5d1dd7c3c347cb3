//! Reads a glTF accessor, whatever type its numbers are stored in.

use super::file::GltfFile;
use crate::import::input::ReadResult;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

/// An accessor with more elements is rejected as corrupt, before any memory is allocated for it.
pub const MAX_COUNT: usize = 20_000_000;
const CUT_SHORT: &str = "a mesh's data is cut short";

/// The numbers of an accessor.
pub struct Elements {
    pub numbers: Vec<f64>,
    /// How many numbers make one element.
    pub width: usize,
}

impl Elements {
    /// Converts the elements to vectors. `name` is what the error calls them.
    pub fn vectors<const N: usize, V: From<[f32; N]>>(&self, name: &str) -> ReadResult<Vec<V>> {
        if self.width != N {
            return Err(format!("a mesh's {name} are of the wrong type"));
        }
        let (elements, _) = self.numbers.as_chunks::<N>();
        Ok(elements
            .iter()
            .map(|element| element.map(|number| number as f32).into())
            .collect())
    }

    pub fn indices(&self) -> ReadResult<Vec<u32>> {
        if self.width != 1 {
            return Err("a mesh's indices are of the wrong type".into());
        }
        Ok(self.numbers.iter().map(|&index| index as u32).collect())
    }
}

pub fn read(file: &GltfFile, index: Index<Accessor>) -> ReadResult<Elements> {
    let accessor = file.get(index, "accessor")?;
    let (component, width) = type_of(accessor)?;
    let count = accessor.count.0 as usize;
    if count > MAX_COUNT / width {
        return Err(format!("an accessor has more than {MAX_COUNT} numbers"));
    }
    let layout = Layout {
        component,
        width,
        count,
        stride: None,
    };

    let mut numbers = match accessor.buffer_view {
        Some(view) => {
            let stride = file
                .get(view, "buffer view")?
                .byte_stride
                .map(|stride| stride.0);
            let offset = accessor.byte_offset.unwrap_or_default().0;
            Layout { stride, ..layout }.decode(file.bytes_of(view)?, offset)?
        }
        None => vec![0.0; count * width],
    };

    // A sparse accessor lists the elements that differ from those.
    if let Some(sparse) = &accessor.sparse {
        let Valid(IndexComponentType(index_type)) = sparse.indices.component_type else {
            return Err("a sparse accessor's indices are of the wrong type".into());
        };
        let count = sparse.count.0 as usize;
        let indices = Layout {
            component: index_type,
            width: 1,
            count,
            stride: None,
        }
        .decode(
            file.bytes_of(sparse.indices.buffer_view)?,
            sparse.indices.byte_offset.0,
        )?;
        let values = Layout { count, ..layout }.decode(
            file.bytes_of(sparse.values.buffer_view)?,
            sparse.values.byte_offset.0,
        )?;
        for (index, value) in indices.into_iter().zip(values.chunks_exact(width)) {
            let element = numbers.chunks_exact_mut(width).nth(index as usize);
            element.ok_or(CUT_SHORT)?.copy_from_slice(value);
        }
    }
    normalised(accessor, numbers)
}

/// Returns the type of an accessor's numbers, and how many make one element.
pub fn type_of(accessor: &Accessor) -> ReadResult<(ComponentType, usize)> {
    match (accessor.component_type, accessor.type_) {
        (Valid(GenericComponentType(component)), Valid(element)) => {
            Ok((component, element.multiplicity()))
        }
        _ => Err("an accessor has an unknown type".into()),
    }
}

/// Scales stored integers to fractions, if the accessor says that they are.
pub fn normalised(accessor: &Accessor, mut numbers: Vec<f64>) -> ReadResult<Elements> {
    let (component, width) = type_of(accessor)?;
    let one = match component {
        _ if !accessor.normalized => None,
        ComponentType::I8 => Some(f64::from(i8::MAX)),
        ComponentType::U8 => Some(f64::from(u8::MAX)),
        ComponentType::I16 => Some(f64::from(i16::MAX)),
        ComponentType::U16 => Some(f64::from(u16::MAX)),
        ComponentType::U32 | ComponentType::F32 => None,
    };
    if let Some(one) = one {
        for number in &mut numbers {
            *number = (*number / one).max(-1.0);
        }
    }
    Ok(Elements { numbers, width })
}

/// How elements lie in a buffer view.
#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    width: usize,
    count: usize,
    /// The distance between elements in bytes, if they are not packed tightly.
    stride: Option<usize>,
}

impl Layout {
    fn decode(self, view: &[u8], offset: u64) -> ReadResult<Vec<f64>> {
        let element_bytes = self.width * self.component.size();
        let stride = self.stride.unwrap_or(0).max(element_bytes);
        let mut elements = view.get(offset as usize..).ok_or(CUT_SHORT)?.chunks(stride);

        let mut numbers = Vec::new();
        for _ in 0..self.count {
            let element = elements
                .next()
                .and_then(|bytes| bytes.get(..element_bytes))
                .ok_or(CUT_SHORT)?;
            numbers.extend(
                element
                    .chunks(self.component.size())
                    .map(|bytes| self.number(bytes)),
            );
        }
        Ok(numbers)
    }

    fn number(self, bytes: &[u8]) -> f64 {
        match (self.component, bytes) {
            (ComponentType::I8, &[a]) => (a as i8).into(),
            (ComponentType::I16, &[a, b]) => i16::from_le_bytes([a, b]).into(),
            (ComponentType::U16, &[a, b]) => u16::from_le_bytes([a, b]).into(),
            (ComponentType::U32, &[a, b, c, d]) => u32::from_le_bytes([a, b, c, d]).into(),
            (ComponentType::F32, &[a, b, c, d]) => f32::from_le_bytes([a, b, c, d]).into(),
            _ => bytes[0].into(),
        }
    }
}
