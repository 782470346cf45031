//! Saving files and tuning values under the open game.

use std::{fs, io::Write, thread, time::Duration};

use super::{
    desktop::{Game, Screen},
    play::ALONE,
};

use crate::support::Files;

fn open(files: &Files, more: &[&str]) -> Game {
    Game::open(&[&["play", "--seed=1", "--balance", files.folder().to_str().unwrap()], more].concat())
}

fn shows_errors(screen: &Screen) -> bool {
    screen.pixels(|[red, green, blue]| red > 235 && (100..120).contains(&green) && green.abs_diff(blue) < 4).len() > 60
}

/// Each gives `weapons.ron` the new text.
const WAYS_OF_SAVING: [fn(&Files, &str); 7] = [
    // In place.
    |files, text| {
        fs::OpenOptions::new().write(true).open(files.path("weapons")).unwrap().write_all(text.as_bytes()).unwrap()
    },
    // Truncate, then write in two halves.
    |files, text| {
        let mut file = fs::File::create(files.path("weapons")).unwrap();
        for half in text.as_bytes().chunks(text.len() / 2) {
            thread::sleep(Duration::from_millis(40));
            file.write_all(half).unwrap();
        }
    },
    // Write, then rename.
    |files, text| {
        files.write("weapons.tmp", text);
        fs::rename(files.path("weapons.tmp"), files.path("weapons")).unwrap();
    },
    // Delete, then create.
    |files, text| {
        fs::remove_file(files.path("weapons")).unwrap();
        thread::sleep(Duration::from_millis(40));
        files.write("weapons", text);
    },
    // Keep a backup and a swap file, as Vim does.
    |files, text| {
        fs::write(files.folder().join(".weapons.ron.swp"), [0, 159, 146]).unwrap();
        fs::rename(files.path("weapons"), files.folder().join("weapons.ron~")).unwrap();
        files.write("weapons", text);
    },
    // Unlink and write several files, as `git checkout` does.
    |files, text| {
        for (root, text) in
            [("enemies", files.text("enemies") + "\n"), ("weapons", text.into()), ("rules", files.text("rules") + "\n")]
        {
            fs::remove_file(files.path(root)).unwrap();
            files.write(root, text);
        }
    },
    // Swap the whole folder.
    |files, text| {
        let other = Files::new();
        other.write("weapons", text);
        fs::remove_dir_all(files.folder()).unwrap();
        fs::rename(other.folder(), files.folder()).unwrap();
    },
];

#[test]
fn every_way_of_saving_a_broken_save_and_its_repair() {
    let files = Files::new();
    let game = open(&files, &ALONE[1..]);
    game.logged("wave 1 started");
    let with_damage = |damage: usize| {
        Files::new().text("weapons").replace("damage: 8,  cooldown: 0.9,", &format!("damage: {damage}, cooldown: 0.9,"))
    };
    for (damage, save) in (10..).zip(WAYS_OF_SAVING.iter().chain(&WAYS_OF_SAVING)) {
        save(&files, &with_damage(damage));
        game.logged(&format!("Arc Rifle, tier 1, damage {} → {damage}", if damage == 10 { 8 } else { damage - 1 }));
    }

    game.tap("Escape");
    game.logged("paused");
    files.replace("weapons", "cooldown: 0.9,", "cooldown: 0,9,");
    game.logged("balance rejected");
    game.logged("`0,9` has a decimal comma");
    game.until("the errors", shows_errors);
    files.replace("characters", "#e8fbff", "#00ff00");
    files.write("weapons", with_damage(30));
    // The last good balance ran on meanwhile.
    game.logged("damage 23 → 30");
    game.tap("Escape");
    game.until("a green player and no errors", |screen| screen.green_spot().is_some() && !shows_errors(screen));
}

#[test]
fn files_that_are_broken_at_launch_are_waited_for() {
    let files = Files::new();
    files.replace("rules", "armor_half_at", "armour_half_at");
    let game = open(&files, &[]);
    game.logged("did you mean `armor_half_at`");
    game.until("the errors", shows_errors);
    files.replace("rules", "armour_half_at", "armor_half_at");
    game.logged("balance reloaded");
    game.logged("wave 1 started");
    game.tap("F5");
    game.logged("wave 1 started");
}
