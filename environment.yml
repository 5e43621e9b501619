# conda env create -f environment.yml; conda activate twentyone; twentyone lab
name: twentyone
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - numpy>=2.0
  - pandas>=2.2.2
  - matplotlib-base>=3.9
  - ipywidgets>=8
  - markupsafe>=2.1
  - tqdm>=4.66
  - cachetools>=6.0
  - cloudpickle>=3.0
  - threadpoolctl>=3.5
  - beautifulsoup4>=4.13
  - gymnasium>=1.1
  - jupyterlab>=4.2
  - voila>=0.5.8
  - pip
  - pip:
      - .
      - jupyterlab-language-pack-zh-CN
