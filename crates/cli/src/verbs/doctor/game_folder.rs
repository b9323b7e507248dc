//! Where StarCraft looks for maps.

use std::env;
use std::path::{Path, PathBuf};

/// Where the game's Maps folder is within Documents or a folder of programs.
const GAME_MAPS: &str = "StarCraft/Maps";
/// Windows sets one of these to the folder that OneDrive keeps, into which it may have moved Documents.
const ONEDRIVE_VARIABLES: [&str; 3] = ["OneDrive", "OneDriveConsumer", "OneDriveCommercial"];

/// The game's Maps folders that exist, the likeliest to be in use first.
pub(super) fn find() -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> = Vec::new();
    for parent in parents() {
        // Collecting the parts gives the path the system's own separator.
        let folder: PathBuf = parent.join(GAME_MAPS).components().collect();
        if folder.is_dir() && !found.contains(&folder) {
            found.push(folder);
        }
    }
    found
}

/// The folders that may hold one called StarCraft.
fn parents() -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let mut parents = Vec::new();
    #[cfg(windows)]
    parents.extend(known_folders::get_known_folder_path(known_folders::KnownFolder::Documents));
    let mut onedrives: Vec<PathBuf> = ONEDRIVE_VARIABLES.iter().filter_map(env::var_os).map(PathBuf::from).collect();
    onedrives.push(home.join("OneDrive"));
    for onedrive in &onedrives {
        // OneDrive names Documents in the user's language.
        parents.extend(children(onedrive));
    }
    parents.push(home.join("Documents"));
    parents.push(home.join("Library/Application Support/Blizzard"));
    for user in children(&home.join(".wine/drive_c/users")) {
        parents.push(user.join("Documents"));
    }
    // Version 1.16.1 keeps its maps beside the program.
    parents.extend(["ProgramFiles(x86)", "ProgramFiles"].iter().filter_map(env::var_os).map(PathBuf::from));
    parents.push(home.join(".wine/drive_c/Program Files (x86)"));
    parents
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut children: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    children.sort();
    children
}
