#!/usr/bin/env bash
# `make dist`: a tarball of the project, which needs no git. Of the runs it holds only the committed ones.
source scripts/lib/start.sh

version=$(source_version)
name=montecarlo-$version
mkdir "$SCRATCH/$name"
say "$version" >"$SCRATCH/$name/VERSION"
tar -c --exclude='*.lock' --exclude=.partial.* README.md Makefile montecarlo.cu params.h helper_cuda.h sweep.sh \
  .clang-format .clang-tidy .shellcheckrc bench docs examples report scenarios scripts src tests plots/*.gp \
  data/h100* data/dieharder plots/h100 | tar -x -C "$SCRATCH/$name"
write_file "./$name.tar.gz" tar -cz -C "$SCRATCH" "$name"
say "Wrote $name.tar.gz"
