// Textures and surfaces.
import type { Passage } from "../notation/glossary.ts";

export const TEXTURES: readonly Passage[] = [
  {
    on: "tex tld4 suld sust sured",
    lines: {
      ".1d": "The image is one row, with the coordinate x.",
      ".2d": "The image is flat, with the coordinates x and y.",
      ".3d": "The image is a volume, with the coordinates x, y and z, and a fourth that is ignored.",
      ".a1d": "The image is an array of rows: the coordinates are an integer index and x.",
      ".a2d":
        "The image is an array of flat layers: the coordinates are an integer index, x, y, and one that is ignored.",
      ".cube":
        "The image is a cube map: three coordinates give a direction from its centre, and a fourth is ignored.",
      ".acube": "The image is an array of cube maps: the coordinates are an integer index and a direction.",
      ".2dms":
        "The image is flat and multi-sampled: the coordinates are the sample's number, x, y, and one that is ignored.",
      ".a2dms":
        "The image is an array of multi-sampled layers: a layer's index and a sample's number come before x and y.",
    },
  },
  { on: "tex tld4", types: ["the result", "the coordinates"] },
  {
    on: "tex",
    lines: {
      ".base": "Samples mipmap level 0, the most detailed, as plain `tex` does.",
      ".level": "Samples the mipmap at the level of detail in the operand `level`.",
      ".grad": "Works out the mipmap level from `dx` and `dy`, the rates at which the coordinates change.",
      ".v4": "Gives the texel's four components: red, green, blue and alpha.",
      ".v2": "Gives the texel's four components as two packed pairs.",
    },
  },
  {
    on: "tld4",
    lines: {
      ".r": "Gathers the red component, the first, of each texel.",
      ".g": "Gathers the green component, the second, of each texel.",
      ".b": "Gathers the blue component, the third, of each texel.",
      ".a": "Gathers the alpha component, the fourth, of each texel.",
      ".v4": "Gives four values, one from each texel.",
    },
  },
  {
    on: "txq suq",
    lines: {
      ".level": "Asks about the mipmap level in the operand `level`.",
      ".width": "Gives the size along x, in elements.",
      ".height": "Gives the size along y, in elements.",
      ".depth": "Gives the size along z, in elements.",
      ".channel_data_type": "Gives the type of the channels, as a code of the source language's API.",
      ".channel_order":
        "Gives which channels there are, and their order, as a code of the source language's API.",
      ".normalized_coords": "Gives 1 if coordinates run from 0.0 to 1.0, and 0 if they count texels.",
      ".force_unnormalized_coords":
        "Gives 1 if the sampler has coordinates count texels, whatever the texture says.",
      ".array_size": "Gives the number of layers, or 0 if it is no array.",
      ".num_mipmap_levels": "Gives the number of levels of detail, or 0 if it has no mipmap.",
      ".num_samples": "Gives the number of samples in each texel, or 0 if it is not multi-sampled.",
      ".filter_mode": "Gives a code for the filter: the nearest texel, or linear interpolation.",
      ".addr_mode_#": (axis) =>
        `Gives a code for what happens to ${"xyz"[axis]} past the edge: it wraps, is mirrored, or is clamped.`,
      ".memory_layout": "Gives 1 if the surface lies linearly in memory, and 0 otherwise.",
    },
  },
  {
    on: "istypep",
    lines: {
      ".texref": "True if the handle is that of a texture.",
      ".samplerref": "True if the handle is that of a sampler.",
      ".surfref": "True if the handle is that of a surface.",
    },
  },
  {
    on: "suld sust sured",
    lines: {
      ".b": "Treats the surface as raw bytes: x is an offset in bytes, and nothing is converted.",
      ".p": "Goes by the surface's format: x counts samples, and not bytes.",
      ".trap": "An access out of bounds aborts the kernel.",
      ".clamp": "An access out of bounds goes to the nearest place on the surface.",
      ".zero": "Out of bounds, a load gives zero and a write is dropped.",
    },
  },
];
