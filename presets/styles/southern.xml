<?xml version="1.0" encoding="UTF-8"?>
<Style version="1" name="Southern" title="Mediterranean">
  <Storeys edge="1.4" middle="3.4"/>
  <TownNames starts="Val Mont Cas Bel Ser Por Mar Al Tor Cor Oli Sal Ven Luc Ar Fior Tal Ben Rav Mir
                     Sor Pal Cal Ver Lor Tar Bri Nov Ost Cam Fal Gir Lim Mad Orv Pes Rocc Sab Tev Vit"
             ends="ena ara ello ona ino essa avia eta ora ano"/>
  <Landmark function="temple" blueprint="Hall"/>
  <Landmark function="keep" blueprint="Keep"/>
  <Landmark function="palace" blueprint="Hall"/>
  <Landmark function="market" blueprint="House"/>
  <Landmark function="hall" blueprint="Hall"/>
  <Builds wood="0.9" iron="1" stone="1.2"/>
  <Setting name="RoofPitch" value="25"/>
  <Setting name="Overhang" value="0.5"/>
  <Finish part="Wall" resource="wood" pattern="plaster" colours="#f7f0e1 #f2d49a #eebf9c #f5e4c3"/>
  <Finish part="Wall" resource="iron" pattern="plaster" colours="#b9674b #a85f4c"/>
  <Finish part="Wall" resource="stone" pattern="masonry" colours="#e0cfa6 #d3c3a0 #d9d2c0"/>
  <Finish part="Roof" resource="wood" pattern="tile" colours="#dd8247 #d0713f #e0965a"/>
  <Finish part="Roof" resource="iron" pattern="plate" colours="#5c8c80 #50565c"/>
  <Finish part="Roof" resource="stone" pattern="tile" colours="#b5ab98 #a39c90"/>
  <Finish part="Trim" pattern="plain" colours="#efe7d6"/>
  <Finish part="Trim" resource="wood" pattern="plain" colours="#8a6644"/>
  <Finish part="Trim" resource="iron" pattern="plain" colours="#33363b"/>
  <Finish part="Door" pattern="planks" colours="#3f7089 #52795a #7a4e2d"/>
  <Block function="Covering" method="Roofs.Hip"/>
  <Block function="Spire" blueprint="Hall, Keep" method="Roofs.Cupola"/>
  <Block function="Framing" method="Frames.Cornice"/>
  <Block function="Framing" resource="iron" method="Frames.Straps"/>
  <Block function="Framing" resource="stone" method="Frames.Quoins"/>
  <Block function="Window" method="Openings.Shuttered"/>
  <Block function="Door" method="Openings.Planked"/>
</Style>
