//! Grows models from one kit.

use super::part_kit::{Part, Point};
use super::solid::nearest_within;
use super::{Change, Component, Genome, Keyhole, Mass, Model, PartKit, Place, Seeds};
use glam::{BVec3, Quat, Vec3};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Bounds, Key, Mesh};
use worldloom_runtime::weave::{
    Instance, LIBRARY_VERSION, Library, Machine, Material, Outline, Primitive, Sink, Tape, Value,
};
use worldloom_runtime::xml::Element;

const PREFIX: &str = "BreedingStock";
const FOOT: Vec3 = Vec3::new(0.5, 0.0, 0.5);
/// Points that repeat on parts that repeat would multiply without end.
const MOST_COPIES: usize = 16;

pub struct ModelBuilder {
    pub kit: PartKit,
    pub keyhole: Keyhole,
    /// The last are the substances'.
    pub materials: Vec<Material>,
    tapes: Vec<Tape>,
    pub(super) has_ornaments: Vec<bool>,
}

/// An attachment point of the model so far.
struct Socket<'a> {
    kind: &'a str,
    places: Vec<Place>,
    host_size: Vec3,
    is_taken: bool,
}

impl Sink for Component {
    fn add(&mut self, primitive: &Primitive<'_>) {
        let first = self.mesh.positions.len();
        self.mesh.add(primitive);
        let mut corners = self.mesh.positions[first..].to_vec();
        corners.sort_by_key(|corner| corner.map(f32::to_bits));
        corners.dedup();
        self.hulls
            .extend((!corners.is_empty()).then(|| corners.into_iter().map(Vec3::from).collect()));
    }
}

impl ModelBuilder {
    /// `load` loads the project's generators, and one more library.
    pub fn new(kit: PartKit, load: impl FnOnce(Element) -> Result<Library>) -> Result<Self> {
        let class = |(index, part): (usize, &Part)| {
            let size = Element::new("Property")
                .with("name", "Size")
                .with("type", "Vector")
                .with("default", "(1, 1, 1)");
            let build = Element::new("Method")
                .with("name", "BuildMesh")
                .with_child(part.body.clone().with("size", "Size"));
            Element::new("Class")
                .with("name", format!("{PREFIX}{index}"))
                .with_child(size)
                .with_child(build)
        };
        let own = Element::new("Library")
            .with("version", LIBRARY_VERSION)
            .with_children(kit.parts.iter().enumerate().map(class));
        let library = load(
            own.with_children(
                kit.substances
                    .iter()
                    .enumerate()
                    .map(|(index, it)| it.material(PREFIX, index)),
            ),
        )?;
        let weave = |name: &str| library.weave_for_study(&library.generator(name)?, 0);
        let woven = (0..kit.parts.len())
            .map(|index| weave(&format!("{PREFIX}{index}")))
            .collect::<Result<Vec<_>>>()?;
        let keyhole = match &kit.hole.generator {
            Some(name) => {
                let mut mesh = Mesh::default();
                Machine::default().run(
                    &weave(name)?.compile(&[])?,
                    &Instance::default(),
                    &mut mesh,
                )?;
                Keyhole::from_mesh(&mesh, kit.hole.length_m).ok_or_else(|| {
                    Error::invalid(
                        name,
                        "has no hole through its middle, so it cannot be a keyhole",
                    )
                })?
            }
            None => Keyhole::slot(kit.hole.length_m, kit.hole.width_m),
        };
        Ok(Self {
            keyhole,
            tapes: woven
                .iter()
                .map(|woven| woven.compile(&["Size"]))
                .collect::<Result<_>>()?,
            has_ornaments: woven
                .iter()
                .map(|it| {
                    Outline::of(it)
                        .entries
                        .iter()
                        .any(|entry| entry.step() == "Ornament")
                })
                .collect(),
            materials: library.materials,
            kit,
        })
    }

    pub fn grow(&self, genome: &Genome) -> Result<Model> {
        let ground = |kind| Socket {
            kind,
            places: vec![Place::default()],
            host_size: Vec3::ONE,
            is_taken: false,
        };
        let mut bases = Vec::from_iter(self.kit.roles[0].kinds.iter().map(|kind| ground(kind)));
        let (base, mut sockets) = self.attach(genome.seeds, 0, &mut bases)?;
        let mut components = vec![base];
        for number in 1..=self.kit.component_count(genome.seeds) {
            let (component, more) = self.attach(genome.seeds_of(number), number, &mut sockets)?;
            components.push(component);
            sockets.extend(more);
        }
        let empty = || Error::invalid(&self.kit.name, "its parts draw nothing");
        let bounds =
            Bounds::around(components.iter().flat_map(Component::corners)).ok_or_else(empty)?;
        let lift = Vec3::NEG_Y * bounds.min.y;
        components
            .iter_mut()
            .flat_map(|it| &mut it.places)
            .for_each(|place| place.origin += lift);
        let masses = components.iter().flat_map(|component| {
            let own = Mass::of(
                &component.mesh,
                self.kit.substances[component.substance].density,
            );
            component.places.iter().map(move |place| Mass {
                centre: place.of(own.centre),
                ..own
            })
        });
        let points = sockets
            .iter()
            .flat_map(|it| {
                it.places
                    .iter()
                    .map(|place| (place.origin + lift, it.is_taken))
            })
            .collect();
        Ok(Model {
            genome: genome.clone(),
            mass: masses.sum(),
            components,
            points,
            bounds: bounds.moved(lift),
        })
    }

    /// Returns a component, and the points that it brings.
    fn attach<'a>(
        &'a self,
        seeds: Seeds,
        number: u8,
        sockets: &mut [Socket<'_>],
    ) -> Result<(Component, Vec<Socket<'a>>)> {
        let (kit, traits, seed) = (
            &self.kit,
            seeds.trait_key(number),
            seeds.mutation_seed(number),
        );
        let (role, key) = (
            &kit.roles[usize::from(number).min(kit.roles.len() - 1)],
            Key::new(seed.into()),
        );
        let substance = role.substances[traits.label("colour").below(role.substances.len())];
        let trait_count = if number == 0 {
            0
        } else {
            traits.below(usize::from(kit.most_traits) + 1) as u8
        };

        // A free point of its kinds if there is one, since the count of components must hold whatever happens.
        let misfit = |index: &usize| {
            (
                !role.kinds.iter().any(|kind| kind == sockets[*index].kind),
                sockets[*index].is_taken,
            )
        };
        let least = (0..sockets.len()).map(|index| misfit(&index)).min();
        let open = Vec::from_iter((0..sockets.len()).filter(|index| Some(misfit(index)) == least));
        let attachment = open[key.label("point").below(open.len())];
        let socket = &mut sockets[attachment];
        socket.is_taken = true;
        let fitting = Vec::from_iter(
            (0..kit.parts.len()).filter(|&index| kit.parts[index].fits == socket.kind),
        );
        let index = fitting[key.label("part").below(fitting.len())];
        let part = &kit.parts[index];

        let (mutations, scale, rotation, root) = mutate(part, key, trait_count);
        let size = part.size
            * scale
            * Vec3::select(BVec3::from(part.follows), socket.host_size, Vec3::ONE);
        let (places, mesh, hulls) = Default::default();
        let mut component = Component {
            part: index,
            substance,
            seed,
            attachment,
            trait_count,
            mutations,
            size,
            places,
            mesh,
            hulls,
        };
        Machine::default().run(
            &self.tapes[index],
            &Instance {
                values: &[Value::Vector(size)],
                ..Instance::default()
            },
            &mut component,
        )?;
        let own = (self.materials.len() - kit.substances.len() + substance) as u16;
        component
            .mesh
            .materials
            .iter_mut()
            .filter(|material| **material == 0)
            .for_each(|material| *material = own);

        // Both ends of a joint lie in their parts, so that the two touch whatever their shapes.
        let within = |fraction: Vec3| nearest_within(&component.mesh, (fraction - FOOT) * size);
        let root = within(root);
        let place = |on: &Place| Place {
            origin: on.of(rotation * -root),
            rotation: on.rotation * rotation,
        };
        let places = Vec::from_iter(socket.places.iter().map(place));
        let socket = |point: &'a Point| {
            let turns = (0..point.around).map(|copy| {
                Quat::from_rotation_y(
                    std::f32::consts::TAU * f32::from(copy) / f32::from(point.around),
                )
            });
            let own = Vec::from_iter(turns.map(|turn| {
                (
                    within(turn * (point.at - FOOT) + FOOT),
                    turn * point.rotation,
                )
            }));
            let all = places.iter().flat_map(|host| {
                own.iter().map(|&(at, turn)| Place {
                    origin: host.of(at),
                    rotation: host.rotation * turn,
                })
            });
            Socket {
                kind: &point.kind,
                places: all.take(MOST_COPIES).collect(),
                host_size: size,
                is_taken: false,
            }
        };
        let more = part.points.iter().map(socket).collect();
        Ok((
            Component {
                places,
                ..component
            },
            more,
        ))
    }
}

type Mutations = Vec<(Change, Option<usize>, f32)>;

/// With what they come to: a scale, a rotation, and the point that the part is held by. To translate it is to hold it
/// elsewhere, so it never comes loose.
fn mutate(part: &Part, key: Key, count: u8) -> (Mutations, Vec3, Quat, Vec3) {
    let (mut mutations, mut scale, mut rotation, mut root) =
        (Vec::new(), Vec3::ONE, Quat::IDENTITY, part.root);
    for key in (0..count).map(|index| key.with(index.into())) {
        let Some(chosen) = part.traits.get(key.below(part.traits.len())) else {
            break;
        };
        let ([least, most], way) = (
            chosen.range,
            chosen.axis.map_or(Vec3::ONE, |axis| Vec3::AXES[axis]),
        );
        let amount = key.label("magnitude").between(least, most);
        let amount = chosen
            .step
            .map_or(amount, |step| (amount / step).round() * step)
            .clamp(least, most);
        match chosen.change {
            Change::Move => root = (root - way * amount).clamp(Vec3::ZERO, Vec3::ONE),
            Change::Turn => rotation = Quat::from_axis_angle(way, amount.to_radians()) * rotation,
            Change::Scale => {
                scale = Vec3::select(
                    way.cmpgt(Vec3::ZERO),
                    (scale * amount).map(|it| it.clamp(least, most)),
                    scale,
                )
            }
        }
        mutations.push((chosen.change, chosen.axis, amount));
    }
    (mutations, scale, rotation, root)
}
