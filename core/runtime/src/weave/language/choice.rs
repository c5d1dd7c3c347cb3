//! Named choices: numbers that a generator writes as words, such as `RoofForm is hip`.

/// Declares an enum whose variants a generator names. Each is stored as its position in the list.
macro_rules! built_in_choice {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $name {
            /// The name of the choice in a generator.
            pub const CHOICE: &str = stringify!($name);
            pub const NAMES: &[(&str, Self)] = &[$(($word, Self::$variant),)*];

            /// Returns the option nearest to a generator's number.
            pub fn from_number(number: f32) -> Self {
                Self::NAMES[(number.round() as usize).min(Self::NAMES.len() - 1)].1
            }

            fn choice() -> Choice {
                let options = Self::NAMES.iter().map(|(word, _)| word.to_string());
                Choice { name: Self::CHOICE.into(), options: options.collect() }
            }
        }
    };
}

built_in_choice! {
    /// What a face of a building is. The first three are also the kinds of a polygon's edges.
    FaceKind {
        Yard = "yard",
        Street = "street",
        /// A wall that a neighbour stands against.
        Party = "party",
        Top = "top",
        Bottom = "bottom",
        Slope = "slope",
        /// The wall between the eaves' level and a roof.
        Gable = "gable",
        /// The edge of a roof's slab, or the top of a parapet.
        Eave = "eave",
        /// The underside of a roof, or the inside of a parapet.
        Soffit = "soffit",
        Parapet = "parapet",
        /// The line of a ridge or a hip, which has no height.
        Ridge = "ridge",
        /// The highest ridge or point of a roof. Each roof has one.
        Summit = "summit",
    }
}

built_in_choice! {
    RoofForm {
        Gable = "gable",
        Hip = "hip",
        Mansard = "mansard",
        Shed = "shed",
        Flat = "flat",
    }
}

built_in_choice! {
    OpeningForm {
        Square = "square",
        Arched = "arched",
        Pointed = "pointed",
        Round = "round",
    }
}

impl FaceKind {
    /// The kinds that an edge of a polygon can have.
    pub const EDGES: &[(&str, Self)] = Self::NAMES.split_at(3).0;

    /// Returns the kind of edge that a number stands for. Any other number is `Yard`.
    pub fn of_edge(number: f32) -> Self {
        let named = Self::EDGES.get(number.round() as usize);
        named.map_or(Self::Yard, |&(_, kind)| kind)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// A list of words, each of which stands for its position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub name: String,
    pub options: Vec<String>,
}

impl Choice {
    /// Returns the choices that every library has.
    pub fn built_in() -> [Self; 3] {
        [
            FaceKind::choice(),
            RoofForm::choice(),
            OpeningForm::choice(),
        ]
    }

    pub fn number_of(&self, option: &str) -> Option<f32> {
        let position = self.options.iter().position(|known| known == option)?;
        Some(position as f32)
    }
}
