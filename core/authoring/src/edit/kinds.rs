//! Declares the [`Edit`] enum, which has a variant for every kind of change to a project.

use super::context::Action;
use super::*;
use serde::{Deserialize, Serialize};

/// Declares [`Edit`] from a list of its variants, each with the struct that holds its fields.
macro_rules! edits {
    ($($variant:ident($fields:ty),)*) => {
        /// One change to a project. In JSON it is an object whose `do` names the variant.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "do", rename_all = "kebab-case")]
        pub enum Edit {
            $($variant($fields),)*
        }

        impl Edit {
            pub(super) fn action(&self) -> &dyn Action {
                match self {
                    $(Self::$variant(fields) => fields,)*
                }
            }
        }

        $(impl From<$fields> for Edit {
            fn from(fields: $fields) -> Self {
                Self::$variant(fields)
            }
        })*
    };
}

edits! {
    // Settings and land
    Set(Set),
    ChangeBand(ChangeBand),
    ImportHeightMap(ImportHeightMap),
    CorrectHeightMap(CorrectHeightMap),
    RemoveHeightMap(RemoveHeightMap),
    ImportTexture(ImportTexture),
    ChangeTexture(ChangeTexture),
    RemoveTexture(RemoveTexture),
    AddSpring(AddSpring),
    RemoveSpring(RemoveSpring),
    DrySpring(DrySpring),
    RestoreSpring(RestoreSpring),

    // Drawn water and land
    AddRiver(AddRiver),
    AddLake(AddLake),
    AddLandform(AddLandform),
    AddStamp(AddStamp),
    ChangeLandform(ChangeLandform),
    RemoveLandform(RemoveLandform),

    // The catalogue
    ImportLayerPicture(ImportLayerPicture),
    AddResource(AddResource),
    AddRow(AddRow),
    ChangeRow(ChangeRow),
    RemoveRow(RemoveRow),
    UseBiomes(UseBiomes),

    // Sculpting and painting
    Sculpt(SculptGround),
    ClearSculpting(ClearSculpting),
    Paint(PaintLayer),
    FillTerritory(FillTerritory),
    ClearTerritory(ClearTerritory),
    ImportMap(ImportMap),

    // Communities
    AddCommunity(AddCommunity),
    ChangeCommunity(ChangeCommunity),
    RemoveCommunity(RemoveCommunity),
    AddCentre(AddCentre),
    MoveCentre(MoveCentre),
    RemoveCentre(RemoveCentre),

    // Towns
    AddTown(AddTown),
    ChangeTown(ChangeTown),
    Reroll(Reroll),
    Freeze(Freeze),
    Thaw(Thaw),
    Regrow(Regrow),
    RemoveTown(RemoveTown),
    RegrowAll(RegrowAll),
    Lock(Lock),
    Unlock(Unlock),
    MoveStreetNode(MoveStreetNode),
    AddDistrict(AddDistrict),
    ChangeDistrict(ChangeDistrict),
    RemoveDistrict(RemoveDistrict),
    UsePatterns(UsePatterns),

    // Maps from other programs
    ImportTown(ImportTown),
    ImportAzgaar(ImportAzgaar),

    // Sites
    AddSite(AddSite),
    ChangeSite(ChangeSite),
    RemoveSite(RemoveSite),

    // Buildings, props and markers
    AddBuilding(AddBuilding),
    AddProp(AddProp),
    AddMarker(AddMarker),
    ChangePiece(ChangePiece),
    RemovePiece(RemovePiece),
    Forget(Forget),

    // Gameplay
    AddArea(AddArea),
    AddPath(AddPath),
    ChangeShape(ChangeShape),
    SetGameData(SetGameData),

    // Interiors
    SetEnterable(SetEnterable),
    RerollInterior(RerollInterior),

    // Any objects
    Transform(Transform),
    Delete(Delete),
    Rename(Rename),
    SetFlags(SetFlags),

    // Copies and prefabs
    Duplicate(Duplicate),
    Paste(Paste),
    SavePrefab(SavePrefab),
    PlacePrefab(PlacePrefab),
    RenamePrefab(RenamePrefab),
    RemovePrefab(RemovePrefab),
    Scatter(Scatter),

    // Views
    SetBookmark(SetBookmark),
    RemoveBookmark(RemoveBookmark),
    SetCameraPath(SetCameraPath),
    RemoveCameraPath(RemoveCameraPath),

    // Lines
    AddLine(AddLine),
    AddLinePoint(AddLinePoint),
    MoveLinePoint(MoveLinePoint),
    RemoveLinePoint(RemoveLinePoint),
    FinishLine(FinishLine),
    ChangeLine(ChangeLine),
    RemoveLine(RemoveLine),

    // Imported meshes
    ImportKit(ImportKit),
    ChangeKitPiece(ChangeKitPiece),
    RemoveKitPiece(RemoveKitPiece),

    // Styles
    UpdateStyles(UpdateStyles),
    CopyStyle(CopyStyle),
    ChangeStyle(ChangeStyle),
    RemoveStyle(RemoveStyle),
    AddStyleRow(AddStyleRow),
    ChangeStyleRow(ChangeStyleRow),
    RemoveStyleRow(RemoveStyleRow),
    ImportFinishPicture(ImportFinishPicture),

    // Generators
    WriteAdvice(WriteAdvice),
    SetDefaults(SetDefaults),
    AddAspect(AddAspect),
    SetAttribute(SetAttribute),
    MoveElement(MoveElement),
    RemoveElement(RemoveElement),
    ReplaceFile(ReplaceFile),

    // Breeding
    OpenPartKit(OpenPartKit),
    ChangeBreeding(ChangeBreeding),
    RestartBreeding(RestartBreeding),
    SetGenome(SetGenome),
    Breed(Breed),
    KeepModel(KeepModel),
    DiscardModel(DiscardModel),
    ChangeKeyhole(ChangeKeyhole),
    AddPart(AddPart),
    RemovePart(RemovePart),
}

impl Edit {
    /// Returns the edit's label in the undo menu. Consecutive edits with the same label merge into
    /// one undo step.
    pub fn undo_name(&self) -> String {
        self.action().undo_name()
    }

    /// Returns whether the edit reads from disk, so that the editor should run it on a worker.
    pub fn reads_files(&self) -> bool {
        matches!(
            self,
            Self::ImportHeightMap(_)
                | Self::ImportTexture(_)
                | Self::AddStamp(_)
                | Self::ImportMap(_)
                | Self::ImportKit(_)
                | Self::ImportTown(_)
                | Self::ImportAzgaar(_)
                | Self::ImportFinishPicture(_)
                | Self::ImportLayerPicture(_)
        )
    }
}
