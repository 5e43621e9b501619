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
  - fonttools>=4.22
  - ipywidgets>=8
  - markupsafe>=2.1
  - tqdm>=4.66
  - cachetools>=6.0
  - cloudpickle>=3.0
  - threadpoolctl>=3.5
  - beautifulsoup4>=4.13
  - gymnasium>=1.2.2
  - openpyxl>=3.1.5
  - jupyterlab>=4.2
  - ipykernel>=6.29,!=7.0.0,!=7.0.1
  - starlette>=0.40
  - uvicorn>=0.30
  - jinja2>=3.1
  - segno>=1.6
  - psutil>=5.9.5
  - pip
  - pip:
      - .
      - jupyterlab-language-pack-zh-CN
