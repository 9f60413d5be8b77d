"""Printing a figure beside its goal."""


def show(what, figure, goal="", met=None):
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(f"{what:<52}{figure:>26}   {goal:<16}{verdict}".rstrip(), flush=True)
