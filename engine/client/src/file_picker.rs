//! The files that the hosting page has picked.

use anyhow::Result;
use ticlock_files::{Catalogue, GameFiles, Purpose};
use ticlock_ui::room::{FileAction, FileList};

use crate::context::Context;

pub struct FilePicker {
    catalogue: Catalogue,
    /// The IWAD's, and then the add-ons' in load order.
    names: Vec<String>,
    files: GameFiles,
    /// Whether the IWAD is the person's own choice, which a change of mode leaves alone.
    is_iwad_chosen: bool,
}

impl FilePicker {
    /// With those that are loaded.
    pub fn new(context: &Context) -> Self {
        Self {
            catalogue: Catalogue::new(&context.files, &context.folders),
            names: context.files.names(),
            files: context.files.clone(),
            is_iwad_chosen: false,
        }
    }

    pub fn files(&self) -> &GameFiles {
        &self.files
    }

    /// Answers the menu. If the files that it asks for cannot be loaded, the pick stays as it was.
    pub fn obey(&mut self, context: &mut Context, action: FileAction) -> Result<()> {
        let (mut names, mut warnings) = (self.names.clone(), Vec::new());
        match action {
            FileAction::PickIwad(name) => (names[0], self.is_iwad_chosen) = (name, true),
            FileAction::ToggleAddOn(name) => match names[1..].iter().position(|it| *it == name) {
                Some(place) => drop(names.remove(place + 1)),
                None => names.push(name),
            },
            FileAction::SuitMode { is_coop } if !self.is_iwad_chosen => {
                let purpose = if is_coop { Purpose::Campaign } else { Purpose::Deathmatch };
                names[0] = self.catalogue.iwad_for(purpose);
            }
            FileAction::SuitMode { .. } | FileAction::List => {}
        }
        let files = match names == self.names {
            true => Ok(self.files.clone()),
            false => self.catalogue.load(&names, &mut warnings),
        };
        warnings.iter().for_each(|warning| context.note(warning.to_string()));
        let files = files?;
        context.menu.set_files(FileList {
            iwads: self.catalogue.iwads(),
            add_ons: self.catalogue.add_ons(),
            picked_iwad: names[0].clone(),
            picked_add_ons: names[1..].to_vec(),
            content: files.content.clone(),
            first_map: files.first_map()?,
        });
        (self.names, self.files) = (names, files);
        Ok(())
    }
}
