//! Gathering the files that a host asks for: from the flags, the search path, the cache or the host.

use anyhow::{Context, Result};
use ticlock_net::{FileInfo, Offer, Sha1};

use super::offer::wanted;
use crate::cli::FileArgs;
use crate::files::Source;
use crate::{disk, folders};

/// The guest's copy of each file in an offer, as far as it has one.
pub struct Gathering {
    wanted: Vec<FileInfo>,
    found: Vec<Option<Source>>,
    /// The files that the host is to be asked for, next last.
    to_fetch: Vec<usize>,
}

impl Gathering {
    /// A file that the flags name is used even if it is wrong, so that the user hears of it.
    pub fn new(offer: &Offer, args: &FileArgs) -> Result<Self> {
        let search = args.search_path();
        let mut given = Source::named_by(args, &search)?;
        let mut take = |wanted: &dyn Fn(&Source) -> bool| {
            given.iter().position(wanted).map(|index| given.remove(index))
        };
        let mut found: Vec<_> =
            offer.files.iter().map(|file| take(&|source| is_copy_of(source, file))).collect();
        let mut to_fetch = Vec::new();
        for (index, (file, found)) in offer.files.iter().zip(&mut found).enumerate() {
            let wanted = wanted(file);
            *found = found.take().or_else(|| take(&|source| source.role() == wanted.note.role));
            if found.is_some() {
                continue;
            }
            // A damaged namesake is no reason to stop while the host can send its own.
            *found = match Source::find(&wanted, &search) {
                Err(_) if file.may_be_fetched() => None,
                searched => searched?,
            };
            if file.may_be_fetched()
                && !found.as_ref().is_some_and(|source| is_copy_of(source, file))
            {
                to_fetch.insert(0, index);
            }
        }
        if let Some(extra) = given.first() {
            anyhow::bail!(
                "the host does not use {}; join without it, as a guest needs no file flags",
                extra.name()
            );
        }
        Ok(Self { wanted: offer.files.clone(), found, to_fetch })
    }

    pub fn next_to_fetch(&mut self) -> Option<usize> {
        self.to_fetch.pop()
    }

    /// Takes a file that the host sent, and keeps it for next time.
    pub fn receive(&mut self, index: usize, content: Vec<u8>) -> Result<()> {
        let file = &self.wanted[index];
        if let Err(error) = cache(file, &content) {
            note!("warning: {error:#}");
        }
        self.found[index] = Some(Source::from_bytes(wanted(file).note.role, &file.name, content)?);
        Ok(())
    }

    pub fn hashes(&self) -> Vec<Option<Sha1>> {
        self.found.iter().map(|source| source.as_ref().and_then(hash_of)).collect()
    }

    /// The files, if every one is the host's.
    pub fn into_sources(self) -> Option<Vec<Source>> {
        let pairs = self.found.into_iter().zip(&self.wanted);
        pairs.map(|(source, file)| source.filter(|source| is_copy_of(source, file))).collect()
    }
}

fn hash_of(source: &Source) -> Option<Sha1> {
    source.sha1().ok().map(|sha1| Sha1(sha1.0))
}

fn is_copy_of(source: &Source, file: &FileInfo) -> bool {
    source.role() == wanted(file).note.role && hash_of(source) == Some(file.sha1)
}

fn cache(file: &FileInfo, content: &[u8]) -> Result<()> {
    let path = folders::fetched_file(&wanted(file).note)
        .context("there is no folder to cache fetched files in")?;
    disk::write_atomically(&path, content)
}
