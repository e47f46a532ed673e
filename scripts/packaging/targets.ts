// The platforms that have a prebuilt Node addon.
export interface Target {
  platform: "linux" | "darwin" | "win32";
  arch: "x64" | "arm64";
  libc?: "glibc" | "musl";
  /** zig's name for it, with the oldest system version to support. */
  triple: string;
  /** From the root. node-gyp-build chooses by the folder's name and the tags in the file's. */
  path: string;
}

const CPUS = { x64: "x86_64", arm64: "aarch64" } as const;

const SYSTEMS = [
  { platform: "linux", libc: "glibc", system: "linux-gnu.2.17" },
  { platform: "linux", libc: "musl", system: "linux-musl" },
  { platform: "darwin", libc: undefined, system: "macos.11.0" },
  { platform: "win32", libc: undefined, system: "windows-gnu" },
] as const;

export const TARGETS: Target[] = SYSTEMS.flatMap(({ platform, libc, system }) =>
  (["x64", "arm64"] as const).map((arch) => ({
    platform,
    arch,
    libc,
    triple: `${CPUS[arch]}-${system}`,
    path: `prebuilds/${platform}-${arch}/tree-sitter-ptx${libc ? `.${libc}` : ""}.node`,
  })),
);
