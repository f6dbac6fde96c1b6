#!/usr/bin/env python3
"""Runs the glad generator that lies beside this file. It needs Python's Jinja2."""

import runpy

runpy.run_module("glad", run_name="__main__")
