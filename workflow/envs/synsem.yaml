# The libraries that jobs use under `--sdm conda`, with the version ranges of pyproject.toml.
# synsem and Snakemake are not on conda-forge. Jobs take those two from the environment that runs the workflow.
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - backports.zstd>=1.0
  - click>=8.2
  - filelock>=3.13
  - huggingface_hub>=1.0
  - jinja2>=3.1.2
  - joblib>=1.3
  - lemminflect>=0.2.2
  - llvmlite>=0.44
  - lxml>=6.0
  - markdown-it-py>=3.0
  - matplotlib-base>=3.8
  - ml_dtypes>=0.5
  - numba>=0.61
  - numpy>=1.26
  - openpyxl>=3.1
  - pyarrow>=15
  - pandas>=2.2
  - platformdirs>=4.0
  - psutil>=5.9.5
  - pydantic>=2.11,<3
  - pygments>=2.16
  - pyyaml>=6.0.1
  - requests>=2.33
  - safetensors>=0.6
  - scikit-learn>=1.6
  - scipy>=1.11.4
  - spacy>=3.8,<3.9
  - thinc>=8.3
  - stanza>=1.11,<2
  - statsmodels>=0.14.2
  - pytorch>=2.2
  - tokenizers>=0.22
  - threadpoolctl>=3.1
  - tqdm>=4.66
  - urllib3>=2.2,<3
  # These come from PyPI, where conda-forge's version may be too old.
  - pip
  - pip:
      - chardet>=7.8,<8
      - icu4py>=1.2
      - simplemma>=2.0,<3
