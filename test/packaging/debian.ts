// Unpacks Debian packages of another release or architecture, without touching the system's own.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, scratchFolder } from "../support/scratch.ts";

/** Returns a folder that holds the packages and their dependencies, as if it were `/`. */
export function unpackDebianPackages(release: string, architecture: string, packages: string[]): string {
  const [mirror] = run(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]).split("\n");
  const state = scratchFolder();
  const archives = join(state, "archives");
  for (const folder of [archives, join(state, "lists")])
    mkdirSync(join(folder, "partial"), { recursive: true });
  const keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
  writeFileSync(join(state, "sources.list"), `deb [signed-by=${keyring}] ${mirror} ${release} main\n`);
  writeFileSync(join(state, "status"), "");

  const settings = [
    `APT::Architecture=${architecture}`,
    `APT::Architectures=${architecture}`,
    `Dir::Cache=${state}`,
    `Dir::Etc::SourceList=${state}/sources.list`,
    "Dir::Etc::SourceParts=-",
    `Dir::State=${state}`,
    `Dir::State::status=${state}/status`,
  ];
  const apt = ["apt-get", ...settings.flatMap((setting) => ["-o", setting])];
  run([...apt, "update", "--error-on=any"]);
  run([...apt, "install", "--yes", "--download-only", "--no-install-recommends", ...packages]);

  const unpacked = scratchFolder();
  for (const file of readdirSync(archives).filter((name) => name.endsWith(".deb"))) {
    run(["dpkg-deb", "--extract", join(archives, file), unpacked]);
  }
  return unpacked;
}
