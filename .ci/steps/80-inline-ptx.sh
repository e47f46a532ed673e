#!/usr/bin/env bash
# Holds inline PTX to nvcc's verdicts on mutated statements, and to its rates on CUTLASS and libcu++.
set -euo pipefail
command -v g++ >/dev/null || apt_install g++
if ! command -v nvcc >/dev/null; then
  prefix=$PWD/.tools/nvcc-13.0.88
  [ -x "$prefix/bin/nvcc" ] ||
    micromamba create --quiet --yes --no-deps -p "$prefix" -c conda-forge cuda-nvcc-tools=13.0.88 cuda-nvvm-tools=13.0.88
  PATH=$prefix/bin:$PATH
fi
npm run --silent check -- inline-nvcc --seed 1
npm run --silent check -- inline-libraries
