//! Carries out the commands of the Edit menu and the right-click menu, and finds where the views
//! should look to show the selection.

use crate::canvas::{Canvases, Focus};
use crate::document::OpenProject;
use crate::features::{Request, SelectionAction, Thing};
use crate::ui::counted;
use glam::{Vec2, Vec3Swizzles};
use worldloom_authoring::edit::{
    Created, Delete, Duplicate, Edit, Forget, Paste, SavePrefab, SetFlags,
};
use worldloom_authoring::project::{Object, Prefab};
use worldloom_runtime::World;

/// The gap between a duplicate and its original.
const DUPLICATE_GAP_M: f32 = 2.0;

/// Returns any request that follows from the action.
pub fn perform(
    action: SelectionAction,
    document: &mut OpenProject,
    canvases: &Canvases,
    window: &egui::Context,
) -> Option<Request> {
    let objects = document.selected_ids();
    let edit: Edit = match action {
        SelectionAction::Paste { text, at_m } => paste_edit(text, at_m, document, canvases)?,
        SelectionAction::ShowAll => show_all_edit(document)?,
        _ if objects.is_empty() => return None,
        SelectionAction::Copy => return copy(document, window).and(None),
        SelectionAction::Cut if has_town(document) => {
            let refusal =
                "A town cannot be cut, since a pasted one would grow anew. Drag it instead.";
            document.messages.failure = Some(refusal.into());
            return None;
        }
        SelectionAction::Cut => copy(document, window).and(Some(Delete { objects }.into()))?,
        SelectionAction::Delete => Delete { objects }.into(),
        SelectionAction::Duplicate => Duplicate {
            by: beside_m(document)?,
            objects,
        }
        .into(),
        SelectionAction::Hide => SetFlags {
            objects,
            hidden: Some(true),
            locked: None,
        }
        .into(),
        SelectionAction::Lock => SetFlags {
            objects,
            hidden: None,
            locked: Some(true),
        }
        .into(),
        SelectionAction::SavePrefab => SavePrefab {
            name: None,
            objects,
        }
        .into(),
        SelectionAction::Forget => Forget {
            id: objects.into_iter().next()?,
        }
        .into(),
        SelectionAction::CopyIds => {
            window.copy_text(objects.join("\n"));
            return None;
        }
    };
    let applied = document.edit_as_step(&edit)?;
    if matches!(edit, Edit::Delete(_) | Edit::SetFlags(_)) {
        document.selection.clear();
    }
    match applied.created? {
        Created::Prefab(name) => Some(Request::Place(Thing::Prefab(name))),
        _ => None,
    }
}

fn has_town(document: &OpenProject) -> bool {
    let selected = &document.selection.objects;
    selected
        .iter()
        .any(|object| matches!(object, Object::Town(_)))
}

/// Puts the selection on the system's clipboard too, so that another window can paste it.
fn copy(document: &mut OpenProject, window: &egui::Context) -> Option<()> {
    let selected = document.selected();
    match Prefab::of("", &selected, document.objects()).and_then(|copied| copied.to_xml()) {
        Ok(xml) => {
            window.copy_text(xml.clone());
            document.clipboard = Some(xml);
            document
                .messages
                .notify(format!("Copied {}", counted(selected.len(), "object")));
            Some(())
        }
        Err(error) => {
            document.messages.failure = Some(error.to_string());
            None
        }
    }
}

fn paste_edit(
    text: Option<String>,
    at_m: Option<Vec2>,
    document: &OpenProject,
    canvases: &Canvases,
) -> Option<Edit> {
    let in_mid_view_m = canvases.viewpoint().map(|view| view.target.xz());
    let paste = Paste {
        xml: text.or(document.clipboard.clone())?,
        at: at_m.or(canvases.pointer_m()).or(in_mid_view_m)?,
    };
    Some(paste.into())
}

fn show_all_edit(document: &OpenProject) -> Option<Edit> {
    let objects = Vec::from_iter(document.project().hidden.iter().cloned());
    let is_needed = !objects.is_empty();
    is_needed.then(|| {
        SetFlags {
            objects,
            hidden: Some(false),
            locked: None,
        }
        .into()
    })
}

/// Returns the step to a free place east of the selection, or else west of it.
fn beside_m(document: &OpenProject) -> Option<Vec2> {
    let [min_m, max_m] = document.objects().bounds_m(&document.selected())?;
    // Markers and the like may overlap their originals, and so stay in sight.
    let takes_room = document
        .selected()
        .iter()
        .any(|object| !document.objects().is_for_gameplay(object));
    let step_m = DUPLICATE_GAP_M + if takes_room { max_m.x - min_m.x } else { 0.0 };
    let has_room = max_m.x + step_m <= document.project().size_m().x;
    Some(Vec2::X * if has_room { step_m } else { -step_m })
}

/// Returns what the views should frame: the selection, or else the whole world.
pub fn focus<'a>(document: &OpenProject, world: &'a World) -> Focus<'a> {
    if let Some(id) = document.selection.town()
        && let Ok(town) = world.parts.layout.town(id)
    {
        return Focus::Town(town);
    }
    let objects = document.objects();
    let Some([min_m, max_m]) = objects.bounds_m(&document.selection.objects) else {
        return Focus::World;
    };
    let piece = match document.selection.object() {
        Some(Object::Item(id)) => objects.piece(id),
        _ => None,
    };
    Focus::Item {
        position: world.parts.ground.point_at(min_m.midpoint(max_m)),
        size_m: (max_m - min_m).max_element(),
        heading: piece.map_or(0.0, |piece| piece.turn_degrees.to_radians()),
    }
}
