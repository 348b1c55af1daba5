#!/usr/bin/env bash
# `make help`: one screen of examples.
cat scripts/cmd/help.txt
