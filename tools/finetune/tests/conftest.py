from functools import cache

import pytest
import torch
from tiny import make_base

torch.set_num_threads(1)


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bases")
    return cache(lambda name: make_base(name, folder))
