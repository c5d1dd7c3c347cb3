<?xml version="1.0" encoding="UTF-8"?>
<!-- What a new row of each table starts as. A value that names a row which the project lacks is left out. -->
<NewRows>
  <Resource colour="#8e5fbf" stainOpacity="45" like="stone" tints="Wall"/>
  <Deposit resource="stone" richness="80" noise="0.25 0.45"/>
  <Layer colour="#9a8f6a" shadeOf="earth"/>
  <Biome colour="#b07ab8" shore="sand" lowland="grass" cliff="cliff" trodden="path" snow="snow" bushes="2"
         species="oak, bush, boulder" crops="wheat, greens, ploughed, hay"/>
  <Species generator="Broadleaf"/>
  <Crop colour="#c9a24a"/>
  <Role place="market" generator="Stall"/>
  <District colour="#b08ad0" yard="Garden"/>
  <Site buildings="Cottage, Barn" title="Holding"/>
  <Road width="4"/>
</NewRows>
