<?xml version="1.0" encoding="UTF-8"?>
<Style version="1" name="Timbered" title="Timber-framed">
  <Storeys edge="1.3" middle="3.2"/>
  <TownNames starts="Ash Oak Elm Wil Thorn Bram Har Mar Wen Hazel Cran Lang Brad Fern Stan Ald Ott Sedge Nor Whit
                     Pen Hol Kings Chal Rush Dun Bex Amber Wood Cold Mill Sut Hart Ever Black Ship Red Yar Lam Wal"
             ends="ford wick ton bury field mere stead combe ley worth"/>
  <Landmark function="hall" blueprint="Hall"/>
  <Landmark function="keep" blueprint="Keep"/>
  <Landmark function="temple" blueprint="Hall"/>
  <Landmark function="inn" blueprint="House"/>
  <Landmark function="guildhall" blueprint="Hall"/>
  <Builds wood="1" iron="1" stone="1"/>
  <Setting name="RoofPitch" value="50"/>
  <Setting name="Jetty" value="0.3"/>
  <Finish part="Wall" resource="wood" pattern="plaster" colours="#f3e8cf #f0dcae #f5eee0 #e9c9a6"/>
  <Finish part="Wall" resource="iron" pattern="masonry" colours="#a2604a #8f5644"/>
  <Finish part="Wall" resource="stone" pattern="masonry" colours="#c9c3b4 #b9b4a8 #d2c8b0"/>
  <Finish part="Roof" resource="wood" pattern="tile" colours="#b85c3c #a64f38 #c4703f #96553e"/>
  <Finish part="Roof" resource="iron" pattern="plate" colours="#51706c #4a4f55"/>
  <Finish part="Roof" resource="stone" pattern="tile" colours="#66727f #586370 #747c84"/>
  <Finish part="Trim" pattern="plain" colours="#55392a #634431"/>
  <Finish part="Trim" resource="iron" pattern="plain" colours="#33363b"/>
  <Finish part="Trim" resource="stone" pattern="plain" colours="#e0dacb"/>
  <Finish part="Door" pattern="planks" colours="#7a4e2d #4c6a58 #8a3f33 #4b6078"/>
  <Block function="Covering" method="Roofs.Gable"/>
  <Block function="Chimney" method="Roofs.Stack"/>
  <Block function="Spire" blueprint="Hall, Keep" method="Roofs.Needle"/>
  <Block function="Framing" resource="wood" method="Frames.HalfTimber"/>
  <Block function="Framing" resource="iron" method="Frames.Straps"/>
  <Block function="Framing" resource="stone" method="Frames.Quoins"/>
  <Block function="Window" method="Openings.Casement"/>
  <Block function="Window" method="Openings.Shuttered"/>
  <Block function="Door" method="Openings.Hooded"/>
  <Block function="Door" method="Openings.Planked"/>
</Style>
