<?xml version="1.0" encoding="UTF-8"?>
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"><Page imageWidth="1000" imageHeight="500"><TextRegion>
  <TextLine><Coords points="40,25 340,25 340,65 40,65"/><TextEquiv conf="0.9"><Unicode>IDENTITY CARD</Unicode></TextEquiv></TextLine>
  <TextLine><Coords points="300,100 400,100 400,120 300,120"/><TextEquiv conf="0.9"><Unicode>Surname</Unicode></TextEquiv></TextLine>
  <TextLine><Coords points="300,125 620,125 620,160 300,160"/><TextEquiv conf="0.9"><Unicode>O'BRIEN-MÜLLER</Unicode></TextEquiv></TextLine>
  <TextLine><Coords points="300,200 440,200 440,220 300,220"/><TextEquiv conf="0.9"><Unicode>Given names</Unicode></TextEquiv></TextLine>
  <TextLine><Coords points="300,225 380,225 380,260 300,260"/><TextEquiv conf="0.9"><Unicode>ZOË</Unicode></TextEquiv></TextLine>
  <TextLine><Coords points="300,300 450,300 450,320 300,320"/><TextEquiv conf="0.9"><Unicode>Date of birth</Unicode></TextEquiv></TextLine>
  <TextLine><Coords points="300,325 500,325 500,360 300,360"/><TextEquiv conf="0.9"><Unicode>14.03.1988</Unicode></TextEquiv></TextLine>
</TextRegion></Page></PcGts>
