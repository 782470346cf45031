//! Names the platform as `desktop` or `browser` for `#[cfg]`, and gives the Windows program its icon and manifest.

use std::{env, io};

fn main() -> io::Result<()> {
    let family = env::var("CARGO_CFG_TARGET_FAMILY").unwrap_or_default();
    println!("cargo::rerun-if-changed=packaging/windows");
    println!("cargo::rustc-check-cfg=cfg(browser, desktop)");
    println!("cargo::rustc-cfg={}", if family == "wasm" { "browser" } else { "desktop" });
    if family == "windows" {
        winresource::WindowsResource::new()
            .set("ProductName", "Headlong")
            .set("FileDescription", "Headlong")
            .set_icon("packaging/windows/icon.ico")
            .set_manifest_file("packaging/windows/manifest.xml")
            .compile()?;
    }
    Ok(())
}
