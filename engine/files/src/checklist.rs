//! Gathering the files that a host asks for: from the user's choice, the search path, the cache or
//! the host.

use anyhow::{Context, Result, bail};
use ticlock_net::{FileInfo, Sha1};

use crate::choice::FileChoice;
use crate::disk;
use crate::folders::Folders;
use crate::game_files::GameFiles;
use crate::identity::FileId;
use crate::patching::Patching;
use crate::source::Source;
use crate::version_source::VersionSource;
use crate::warning::Warning;

/// A guest's copy of each file in an offer, as far as it has one.
pub struct Checklist {
    wanted: Vec<FileId>,
    found: Vec<Option<Source>>,
    /// The files that the host is to be asked for, next last.
    to_fetch: Vec<usize>,
    folders: Folders,
    autoloads: bool,
}

impl Checklist {
    /// A file that the user chose is used even if it is wrong, so that they hear of it.
    pub fn new(offered: &[FileInfo], choice: &FileChoice, folders: Folders) -> Result<Self> {
        let wanted = Vec::from_iter(offered.iter().map(FileId::from));
        let mut given = Source::named_by(choice, &folders.search)?;
        let mut take = |test: &dyn Fn(&Source) -> bool| {
            given.iter().position(test).map(|index| given.remove(index))
        };
        let mut found: Vec<_> =
            wanted.iter().map(|file| take(&|source| source.is_copy_of(file))).collect();
        let mut to_fetch = Vec::new();
        for (index, (file, found)) in wanted.iter().zip(&mut found).enumerate() {
            *found = found.take().or_else(|| take(&|source| source.role() == file.role));
            if found.is_some() {
                continue;
            }
            let may_fetch = offered[index].may_be_fetched();
            // A damaged namesake is no reason to stop while the host can send its own.
            *found = match Source::find(file, &folders) {
                Err(_) if may_fetch => None,
                searched => searched?,
            };
            if may_fetch && !found.as_ref().is_some_and(|source| source.is_copy_of(file)) {
                to_fetch.insert(0, index);
            }
        }
        if let Some(extra) = given.first() {
            bail!(
                "the host does not use {}; join without it, as a guest needs no file flags",
                extra.name()
            );
        }
        Ok(Self { wanted, found, to_fetch, folders, autoloads: !choice.skip_autoload })
    }

    /// The index in the offer of the next file to ask the host for.
    pub fn next_to_fetch(&mut self) -> Option<usize> {
        self.to_fetch.pop()
    }

    /// Takes a file that the host sent, and caches it for next time.
    pub fn receive(
        &mut self,
        index: usize,
        content: Vec<u8>,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let file = &self.wanted[index];
        let path =
            self.folders.cached(file).context("there is no folder to cache fetched files in");
        if let Err(error) = path.and_then(|path| disk::write_atomically(&path, &content)) {
            warnings.push(Warning::Other(format!("{error:#}")));
        }
        self.found[index] = Some(Source::from_bytes(file.role, &file.name, content)?);
        Ok(())
    }

    /// The hash of each file found, to answer the offer with.
    pub fn hashes(&self) -> Vec<Option<Sha1>> {
        let hash = |source: &Option<Source>| Some(source.as_ref()?.id().ok()?.to_info()?.sha1);
        self.found.iter().map(hash).collect()
    }

    /// Loads the files, if every one is the host's.
    pub fn load(
        self,
        patching: Patching,
        version: ticlock_sim::GameVersion,
        warnings: &mut Vec<Warning>,
    ) -> Result<Option<GameFiles>> {
        let pairs = self.found.into_iter().zip(&self.wanted);
        let sources: Option<_> = pairs
            .map(|(source, file)| {
                Some(source.filter(|source| source.is_copy_of(file))?.listed_as(file))
            })
            .collect();
        let autoload = self.autoloads.then_some(&self.folders);
        sources
            .map(|sources| {
                GameFiles::assemble(
                    sources,
                    patching,
                    VersionSource::Given(version),
                    autoload,
                    warnings,
                )
            })
            .transpose()
    }
}
