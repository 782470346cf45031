//! A balance as one zip, a zip of records, and zips from strangers.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::support::{Files, balance, frozen, json, run, utf16, write_zip};
use headlong::balance::{Balance, FILES, Folder};

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// The frozen balance's files, each under the name that `name` makes of its own.
fn named(name: impl Fn(&str) -> String) -> Vec<(String, Vec<u8>)> {
    let file = |root| format!("{root}.ron");
    FILES.map(|(root, _)| (name(&file(root)), fs::read(frozen().join(file(root))).unwrap())).into()
}

fn load(files: Vec<(String, Vec<u8>)>) -> Result<Balance, String> {
    let scratch = TempDir::new().unwrap();
    let zip = scratch.path().join("Trial (1).ZIP");
    write_zip(&zip, files);
    let loaded = Folder::At(zip).read(&[]).and_then(Balance::load);
    assert_eq!(walkdir::WalkDir::new(scratch.path()).into_iter().count(), 2, "something was unpacked");
    loaded.map_err(|errors| errors.to_string())
}

#[test]
fn a_pack_plays_as_its_folder_does_with_its_overrides_written_in() {
    let scratch = TempDir::new().unwrap();
    let pack = scratch.path().join("trial.zip");
    let set = "--set=enemies.chaser.hp.base=31";
    assert_eq!(json(&["pack", text(&pack), set])["ok"], true);
    let checksum = |more: &[&str]| json(&[&["sim", "--bot=idle"], more].concat())["runs"][0]["checksum"].clone();
    assert_eq!(checksum(&["--balance", text(&pack)]), checksum(&[set]));
    assert_ne!(checksum(&["--balance", text(&pack)]), checksum(&[]));
    let changes = &json(&["compare", text(&frozen()), text(&pack), "--runs=1", "--bot=idle"])["changes"];
    assert_eq!((changes.as_array().unwrap().len(), &changes[0]["b"]), (1, &31.into()));

    let unpacked = scratch.path().join("unpacked");
    assert_eq!(json(&["init", text(&unpacked), "--balance", text(&pack)])["ok"], true);
    assert_eq!(fs::read(unpacked.join("perks.ron")).unwrap(), fs::read(frozen().join("perks.ron")).unwrap());
}

#[test]
fn pack_replaces_only_a_pack_and_only_with_a_valid_balance() {
    let scratch = TempDir::new().unwrap();
    let [pack, photos] = ["pack.zip", "photos.zip"].map(|name| scratch.path().join(name));
    write_zip(&photos, [("cat.jpg".into(), vec![1, 2, 3])]);
    assert!(run(&["pack", text(&pack)]).status.success() && run(&["pack", text(&pack)]).status.success());
    let before = [&pack, &photos].map(|path| fs::read(path).unwrap());
    let broken = Files::new();
    broken.write("rules", "(");
    assert_eq!(run(&["pack", text(&pack), "--balance", text(&broken.folder())]).status.code(), Some(1));
    assert_eq!(run(&["pack", text(&photos)]).status.code(), Some(1));
    assert_eq!(run(&["pack", text(&scratch.path().join("pack.rar"))]).status.code(), Some(2));
    assert_eq!([&pack, &photos].map(|path| fs::read(path).unwrap()), before);
}

#[test]
fn a_folder_that_is_zipped_by_hand_reads_as_the_folder() {
    let by_finder = [named(|file| format!("Größe/{file}")), named(|file| format!("__MACOSX/Größe/._{file}"))];
    let whole_package = [
        named(|file| format!("headlong/assets/balance/{file}")),
        vec![("headlong/powers.ron".into(), vec![]), ("headlong/README.txt".into(), vec![])],
    ];
    let from_notepad = |(name, bytes): (String, Vec<u8>)| (name, utf16(&String::from_utf8(bytes).unwrap()));
    for files in [
        named(str::to_string),
        by_finder.concat(),
        whole_package.concat(),
        named(|file| format!("balance\\{}", file.to_uppercase())),
        named(|file| format!("./balance/{file}")).into_iter().map(from_notepad).collect(),
        named(|file| format!("../../{file}")),
        named(|file| format!("C:\\Windows\\{file}")),
        named(|file| format!("/etc/{file}")),
    ] {
        let first = files[0].0.clone();
        let loaded = load(files).unwrap_or_else(|errors| panic!("{first}: {errors}"));
        assert!(loaded.changes(&balance(&[])).is_empty() && loaded.raw.strays.is_empty(), "{first}");
    }
}

#[test]
fn a_zip_that_is_wrong_says_why() {
    let with = |name: &str, bytes: Vec<u8>| {
        let others = named(str::to_string).into_iter().filter(|(own, _)| own != name);
        others.chain([(name.to_string(), bytes)]).collect::<Vec<_>>()
    };
    for (files, cause) in [
        (vec![("notes.txt".into(), vec![])], "there is no balance in this zip"),
        ([named(|file| format!("a/{file}")), named(|file| format!("b/{file}"))].concat(), "such as `a` and `b`"),
        (named(|file| file.replace("perks", "perks (1)")), "`perks (1).ron` is here"),
        (with("perks.ron", b"[\n(id: 7)]".into()), ".ZIP/perks.ron:2"),
        (with("perks.ron", vec![b' '; 5 << 20]), "over the limit of 4 MiB"),
        (with("./perks.ron", vec![]), "twice"),
        (with(&"a/".repeat(40), vec![]), "16 levels"),
        ((0..5001).map(|number| (format!("{number}"), vec![])).collect(), "5000 files"),
    ] {
        let error = load(files).expect_err(cause);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_zip_that_lies_about_a_size_or_is_cut_short_is_refused() {
    let scratch = TempDir::new().unwrap();
    let zip = scratch.path().join("pack.zip");
    write_zip(&zip, named(str::to_string));
    let whole = fs::read(&zip).unwrap();
    // A file's unpacked size is 24 bytes into its line of the directory.
    let size = whole.windows(4).position(|window| window == b"PK\x01\x02").unwrap() + 24;
    let claiming = |bytes: u32| [&whole[..size], &bytes.to_le_bytes(), &whole[size + 4..]].concat();
    for (bytes, cause) in [
        (claiming(10), "damaged"),
        (claiming(2 << 30), "1 GiB unpacked"),
        (whole[..whole.len() / 2].into(), "cut short"),
        (vec![], "no zip at all"),
    ] {
        fs::write(&zip, bytes).unwrap();
        let error = Folder::At(zip.clone()).read(&[]).and_then(Balance::load).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn report_and_replay_read_a_zip_of_records() {
    let scratch = TempDir::new().unwrap();
    let [runs, inbox] = ["runs", "inbox"].map(|name| scratch.path().join(name));
    let played = json(&["sim", "--bot=idle", "--runs=2", "--record", text(&runs)]);
    let record = |seed| (format!("runs/seed-{seed}.hlrec"), fs::read(runs.join(format!("seed-{seed}.hlrec"))).unwrap());
    fs::create_dir(&inbox).unwrap();
    let [monday, tuesday] = ["monday.zip", "tuesday.zip"].map(|name| inbox.join(name));
    write_zip(&monday, [record(1), ("notes.txt".into(), vec![])]);
    write_zip(&tuesday, [record(1), record(2), ("runs/torn.hlrec".into(), b"{".into())]);

    let report = json(&["report", text(&inbox)]);
    assert_eq!((&report["runs"], &report["repeats"]), (&2.into(), &1.into()));
    assert_eq!(
        report["skipped"],
        serde_json::json!([format!("{}/runs/torn.hlrec is not a Headlong record", text(&tuesday))])
    );

    let replayed = json(&["replay", text(&monday)]);
    assert_eq!((&replayed["ok"], &replayed["records"][0]["checksum"]), (&true.into(), &played["runs"][0]["checksum"]));
    assert_eq!(run(&["replay", text(&tuesday)]).status.code(), Some(1));
    assert_eq!(json(&["replay", text(&tuesday.join("runs/seed-2.hlrec"))])["checksum"], played["runs"][1]["checksum"]);
}
